//! Dates as a share of a year. A year is 365 days long here, so a leap year ends a little past 1.

use crate::command::{Command, unary};
use crate::data::types::*;
use crate::{Outcome, Runtime, Value};

const MINUTES_A_DAY: i64 = 24 * 60;
const MINUTES_A_YEAR: f64 = 365.0 * MINUTES_A_DAY as f64;

pub const COMMANDS: &[Command] = &[unary("dateToNumber", ARRAY, to_number), unary("numberToDate", ARRAY, to_date)];

fn month_lengths(year: i64) -> [i64; 12] {
    let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    [31, 28 + i64::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
}

fn to_number(rt: &mut Runtime, date: Value) -> Outcome {
    let [year, month, day, hour, minute] = rt.heap.arguments(date, 5)?;
    let earlier_months = (month.index()? - 1).clamp(0, 12) as usize;
    let days = month_lengths(year.index()?)[..earlier_months].iter().sum::<i64>() + day.index()? - 1;
    Ok(((days * MINUTES_A_DAY + hour.index()? * 60 + minute.index()?) as f64 / MINUTES_A_YEAR).into())
}

fn to_date(rt: &mut Runtime, list: Value) -> Outcome {
    let [year, share] = rt.heap.arguments(list, 2)?;
    let minutes = i64::from(libm::round(f64::from(share.number()?) * MINUTES_A_YEAR) as i32);
    let (mut year, mut month, mut day) = (year.index()?, 0, minutes.div_euclid(MINUTES_A_DAY));
    rt.heap.pay(day.unsigned_abs() as usize / 28)?;
    while day < 0 {
        year -= 1;
        day += month_lengths(year).iter().sum::<i64>();
    }
    while day >= month_lengths(year)[month] {
        day -= month_lengths(year)[month];
        (year, month) = if month == 11 { (year + 1, 0) } else { (year, month + 1) };
    }
    let minute = minutes.rem_euclid(MINUTES_A_DAY);
    Ok(rt.heap.new_array(&[year, month as i64 + 1, day + 1, minute / 60, minute % 60].map(|part| (part as f32).into())))
}
