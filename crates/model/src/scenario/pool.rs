//! A pool of classes with weights, such as `A=3, B=1`.

use ecow::EcoString;

/// Each class with its weight, or a reason to show beside the field. The text is never run as code.
pub fn parse_pool(text: &str) -> Result<Vec<(EcoString, f32)>, String> {
    if text.trim().is_empty() {
        return Err("Name at least one class, such as Zombie=1.".into());
    }
    let pool = text.split(',').map(entry).collect::<Result<Vec<_>, _>>()?;
    if pool.iter().all(|(_, weight)| *weight == 0.0) {
        return Err("At least one weight must be above 0.".into());
    }
    Ok(pool)
}

fn entry(text: &str) -> Result<(EcoString, f32), String> {
    let (class, weight) = text.split_once('=').unwrap_or((text, "1"));
    let (class, weight) = (class.trim(), weight.trim());
    if class.is_empty() {
        let reason = if text.contains('=') { "A weight has no class before it." } else { "There is a stray comma." };
        return Err(reason.into());
    }
    let name = excerpt(class);
    if class.as_bytes()[0].is_ascii_digit() || !class.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
        return Err(format!("\"{name}\" is not a class name. Use letters, digits and _, with no digit first."));
    }
    match weight.parse::<f64>().map(|weight| weight as f32) {
        Ok(weight) if weight < 0.0 => Err(format!("The weight of {name} cannot be negative.")),
        Ok(weight) if weight.is_finite() => Ok((class.into(), weight.abs())),
        Ok(_) => Err(format!("The weight of {name} must be a finite number.")),
        Err(_) if weight.is_empty() => Err(format!("{name} needs a weight after its =.")),
        Err(_) => Err(format!("The weight of {name} must be a number, not \"{}\".", excerpt(weight))),
    }
}

fn excerpt(text: &str) -> &str {
    &text[..text.floor_char_boundary(40)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_weight_is_one() {
        let expected = vec![("Runner_2".into(), 0.5), ("Walker".into(), 1.0), ("Rare".into(), 0.0)];
        assert_eq!(parse_pool(" Runner_2 = .5,Walker ,\nRare=0"), Ok(expected));
    }

    #[test]
    fn each_mistake_has_its_reason() {
        for (text, reason) in [
            (" ", "at least one class"),
            ("A,", "stray comma"),
            ("=2", "no class"),
            ("A B", "not a class name"),
            ("9A", "not a class name"),
            ("A=", "needs a weight"),
            ("A=1+1", "not \"1+1\""),
            ("A=-1", "negative"),
            ("A=1e39", "finite"),
            ("A=NaN", "finite"),
            ("A=0, B=0", "above 0"),
        ] {
            assert!(parse_pool(text).is_err_and(|given| given.contains(reason)), "{text}");
        }
    }
}
