//! Binarized configs, PBOs and the like, on the command line and in a drop.

use tickscope::limits::FILE_BYTES;
use tickscope::scenario::{Upload, read_file};

use crate::workspace::Workspace;

/// `n=7; class A: B { s="a""⏎b"; list[]={1.5,{2}}; };`, after `class B;`.
fn binarized() -> Vec<u8> {
    let root = [&b"\0\x03\x03B\0\x01\x02n\0"[..], &7_i32.to_le_bytes(), b"\0A\0"].concat();
    let body = [&b"B\0\x02\x01\0s\0a\"\nb\0\x02list\0\x02\x01"[..], &1.5_f32.to_le_bytes(), b"\x03\x01\x02\x02\0\0\0"]
        .concat();
    let body_at = 16 + root.len() as u32 + 4;
    let enums_at = body_at + body.len() as u32;
    [&b"\0raP\0\0\0\0\x08\0\0\0"[..], &enums_at.to_le_bytes(), &root, &body_at.to_le_bytes(), &body, &[0; 4]].concat()
}

/// Each file has its size once expanded, or 0 if it is not compressed.
fn pbo(prefix: &str, files: &[(&str, u32, &[u8])]) -> Vec<u8> {
    let mut bytes = [&b"\0sreV"[..], &[0; 16], b"prefix\0", prefix.as_bytes(), b"\0\0"].concat();
    for (name, full_size, data) in files {
        let packing = if *full_size > 0 { *b"srpC" } else { [0; 4] };
        bytes.extend(name.bytes().chain([0]));
        bytes.extend([packing, full_size.to_le_bytes(), [0; 4], [0; 4], (data.len() as u32).to_le_bytes()].concat());
    }
    bytes.extend([0; 21]);
    bytes.extend(files.iter().flat_map(|file| file.2));
    bytes
}

fn mission() -> Vec<u8> {
    let sum = b"hint'aaaaa'".iter().map(|byte| u32::from(*byte)).sum::<u32>();
    let compressed = [&b"\xBFhint'a\x01\x01'"[..], &sum.to_le_bytes()].concat();
    let init =
        b"#include \"lib\\n.txt\"\nhint str [N, getArray (configFile >> 'A' >> 'list')]; execVM '\\x\\m\\lib\\a.sqf'";
    pbo(
        "x\\m",
        &[
            ("init.sqf", 0, init),
            ("init.sqfc", 0, b"\x01"),
            ("lib\\n.txt", 0, b"#define N 3"),
            ("config.bin", 0, &binarized()),
            ("mission.sqm", 0, b""),
            ("lib\\a.sqf", 11, &compressed),
        ],
    )
}

#[test]
fn a_binarized_config_becomes_text_and_any_part_of_one_is_refused() {
    let (bytes, text) =
        (binarized(), "class B;\nn=7;\nclass A: B {\n\ts=\"a\"\"\" \\n \"b\";\n\tlist[]={1.5,{2}};\n};\n");
    assert_eq!(read_file("a/config.bin", &bytes), Ok(("a/config.cpp".into(), text.into())));
    for length in 4..bytes.len() {
        assert!(read_file("mission.sqm", &bytes[..length]).unwrap_err().contains("cut off"), "{length}");
    }
    let mut endless = bytes;
    endless[32] = 16;
    assert!(read_file("mission.sqm", &endless).unwrap_err().contains("damaged"));
}

#[test]
fn a_pbo_opens_as_a_folder_does_alone_and_in_a_folder() {
    let space = Workspace::with(&[]);
    space.write("in/m.Altis.pbo", mission());
    for path in ["in/m.Altis.pbo", "in"] {
        let log = space.tickscope(&format!("run {path} --json")).log();
        assert_eq!(log, ["[3,[1.5,[2]]]", "aaaaa"], "{path}");
    }
    let dropped = Upload::choose(&["m.Altis.pbo".into()], false).open([mission()].into_iter()).unwrap();
    let paths: Vec<_> = dropped.scenario.files.keys().collect();
    assert_eq!(paths, ["$PBOPREFIX$", "config.cpp", "init.sqf", "lib/a.sqf", "lib/n.txt", "mission.sqm"]);
}

#[test]
fn what_is_damaged_is_named_and_the_rest_opens() {
    let (space, whole) = (Workspace::with(&[("m/init.sqf", "hint 'up'")]), mission());
    let (cut_config, cut_pbo) = (binarized()[..40].to_vec(), whole[..whole.len() - 3].to_vec());
    space.write("m/mission.sqm", &cut_config);
    space.write("cut.pbo", &cut_pbo);
    space.write("text.pbo", "not an archive");
    assert_eq!(space.tickscope("run m --json").report(1)["log"][0]["text"], "up");
    space
        .tickscope("check m")
        .assert_prints(1, &["`mission.sqm` is a binarized config that is cut off", "1 script compiled"]);
    space.tickscope("check cut.pbo").assert_prints(1, &["`lib/a.sqf` lies past the end", "1 script compiled"]);
    space.tickscope("run text.pbo").assert_refused("is not a PBO");

    let upload = Upload::choose(&["m/mission.sqm".into(), "m/cut.pbo".into()], true);
    let dropped = upload.open([cut_config, cut_pbo].into_iter()).unwrap();
    assert!(dropped.scenario.files.contains_key("cut/init.sqf"));
    assert!(
        matches!(&dropped.damaged[..], [one, two] if one.contains("`mission.sqm`") && two.contains("`cut/lib/a.sqf`"))
    );
}

#[test]
fn an_included_file_may_have_any_extension_and_either_unicode_form() {
    let files = [
        ("m/init.sqf", "#include \"caf\u{e9}.txt\"\nhint str N"),
        ("m/cafe\u{301}.txt", "#include \"deep.def\""),
        ("m/deep.def", "#define N 3"),
        ("m/notes.txt", ""),
    ];
    let space = Workspace::with(&files);
    assert_eq!(["m", "m/init.sqf"].map(|path| space.tickscope(&format!("run {path} --json")).log()), [["3"], ["3"]]);

    let mut upload = Upload::choose(&files.map(|(path, _)| path.to_owned()), true);
    let rounds = [0, 1, 2].map(|index| upload.choose_included([files[index].1.into()].into_iter()));
    assert_eq!((rounds, upload.passed_over), ([vec![1], vec![2], vec![]], 1));
}

#[test]
fn check_reads_configs_and_an_editors_file_may_be_large() {
    let large = format!("version = 54;{}\nclass {{}};", " ".repeat(FILE_BYTES));
    let space = Workspace::with(&[("m/mission.sqm", &large), ("a/config.cpp", "class A: A {};")]);
    space.tickscope("check m/mission.sqm").assert_prints(0, &["mission.sqm:2:", "Expected the name of the class"]);
    space.tickscope("check a").assert_prints(1, &["config.cpp:1:", "inherits from itself"]);
}
