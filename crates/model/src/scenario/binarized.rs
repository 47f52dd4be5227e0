//! Turns a binarized config, as Eden and the addon builders write it, back into text.
//!
//! After a header of 16 bytes comes the root's body. A body is the name of a base class, a count and that many entries.
//! A class's entry holds only its name and the offset of its body.

use tickscope_base::limits::{MEGABYTE, NESTING};

pub const SIGNATURE: &[u8] = b"\0raP";
const HEADER_BYTES: usize = 16;

/// The error ends a sentence that begins with the file's name.
pub fn to_text(bytes: &[u8], limit: usize) -> Result<Vec<u8>, String> {
    let mut reader = Reader { bytes, at: HEADER_BYTES, text: Vec::new(), limit };
    reader.string()?;
    reader.entries(0)?;
    // A table of enums ends the file. Nothing here needs it, but without it the file is not whole.
    reader.at = HEADER_BYTES - 4;
    reader.at = u32::from_le_bytes(reader.take()?) as usize;
    reader.take::<4>()?;
    Ok(reader.text)
}

type Done<T = ()> = Result<T, String>;

struct Reader<'b> {
    bytes: &'b [u8],
    at: usize,
    text: Vec<u8>,
    limit: usize,
}

impl<'b> Reader<'b> {
    fn entries(&mut self, depth: usize) -> Done {
        for _ in 0..self.count(depth)? {
            self.write(&b"\t".repeat(depth))?;
            match self.take()? {
                [0] => self.class(depth)?,
                [1] => {
                    let [kind] = self.take()?;
                    self.name("", "=")?;
                    self.value(kind, depth)?;
                }
                [2] => self.name("", "[]=").and_then(|()| self.list(depth))?,
                [3] => self.name("class ", "")?,
                [4] => self.name("delete ", "")?,
                [5] => self.take::<4>().and_then(|_| self.name("", "[]+=")).and_then(|()| self.list(depth))?,
                _ => return Err(self.damaged()),
            }
            self.write(b";\n")?;
        }
        Ok(())
    }

    fn class(&mut self, depth: usize) -> Done {
        self.name("class ", "")?;
        let body = u32::from_le_bytes(self.take()?) as usize;
        let next = std::mem::replace(&mut self.at, body);
        if self.bytes.get(body) == Some(&0) {
            self.at += 1;
        } else {
            self.name(": ", "")?;
        }
        self.write(b" {\n")?;
        self.entries(depth + 1)?;
        self.at = next;
        self.write(&b"\t".repeat(depth))?;
        self.write(b"}")
    }

    fn list(&mut self, depth: usize) -> Done {
        self.write(b"{")?;
        for index in 0..self.count(depth)? {
            self.write(if index > 0 { b"," } else { b"" })?;
            let [kind] = self.take()?;
            self.value(kind, depth)?;
        }
        self.write(b"}")
    }

    fn value(&mut self, kind: u8, depth: usize) -> Done {
        let number = match kind {
            // The second is an expression, which is text to a script too.
            0 | 4 => return self.quoted(),
            1 => f32::from_le_bytes(self.take()?).to_string(),
            2 => i32::from_le_bytes(self.take()?).to_string(),
            3 => return self.list(depth + 1),
            6 => i64::from_le_bytes(self.take()?).to_string(),
            _ => return Err(self.damaged()),
        };
        self.write(number.as_bytes())
    }

    /// As the editor writes a string: quotes are doubled, and a line break stands between two pieces.
    fn quoted(&mut self) -> Done {
        self.write(b"\"")?;
        for byte in self.string()? {
            self.write(match byte {
                b'"' => b"\"\"",
                b'\n' => b"\" \\n \"",
                b'\r' => b"",
                _ => std::slice::from_ref(byte),
            })?;
        }
        self.write(b"\"")
    }

    fn name(&mut self, before: &str, after: &str) -> Done {
        let name = self.string()?;
        if name.is_empty() || name.iter().any(u8::is_ascii_control) {
            return Err(self.damaged());
        }
        self.write(&[before.as_bytes(), name, after.as_bytes()].concat())
    }

    /// Of the entries of something that is `depth` deep: seven bits to a byte, the lowest first.
    fn count(&mut self, depth: usize) -> Done<u32> {
        let mut count = 0;
        for shift in [0, 7, 14, 21] {
            let [byte] = self.take()?;
            count |= u32::from(byte & 0x7F) << shift;
            if byte < 0x80 && depth <= NESTING {
                return Ok(count);
            }
        }
        Err(self.damaged())
    }

    fn string(&mut self) -> Done<&'b [u8]> {
        let rest = self.bytes.get(self.at..).unwrap_or_default();
        let length = rest.iter().position(|byte| *byte == 0).ok_or_else(|| self.cut_off())?;
        self.at += length + 1;
        Ok(&rest[..length])
    }

    fn take<const N: usize>(&mut self) -> Done<[u8; N]> {
        let taken = *self.bytes.get(self.at..).and_then(<[u8]>::first_chunk).ok_or_else(|| self.cut_off())?;
        self.at += N;
        Ok(taken)
    }

    /// Classes can share a body, so a small file may stand for any amount of text.
    fn write(&mut self, text: &[u8]) -> Done {
        if self.text.len() + text.len() > self.limit {
            return Err(format!("is over the {} MB limit as text", self.limit / MEGABYTE));
        }
        self.text.extend(text);
        Ok(())
    }

    fn cut_off(&self) -> String {
        format!("is a binarized config that is cut off after {} bytes", self.bytes.len())
    }

    fn damaged(&self) -> String {
        format!("is a binarized config that is damaged near byte {}", self.at)
    }
}
