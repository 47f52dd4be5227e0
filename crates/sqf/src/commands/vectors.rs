//! Vectors and matrices, which are arrays of numbers and arrays of rows.

use crate::command::{Command, binary, unary};
use crate::data::types::*;
use crate::data::{Heap, check_length};
use crate::{Fault, Outcome, Runtime, Value};

type Point = [f32; 3];

pub const COMMANDS: &[Command] = &[
    binary(ARRAY, "vectorAdd", ARRAY, |rt, a, b| combine(&mut rt.heap, a, b, |a, b| a + b)),
    binary(ARRAY, "vectorDiff", ARRAY, |rt, a, b| combine(&mut rt.heap, a, b, |a, b| a - b)),
    binary(ARRAY, "vectorMultiply", ARRAY, |rt, a, b| combine(&mut rt.heap, a, b, |a, b| a * b)),
    binary(ARRAY, "vectorMultiply", NUMBER, |rt, vector, factor| {
        let factor = factor.number()?;
        map(&mut rt.heap, vector, &|part| part * factor)
    }),
    binary(ARRAY, "vectorDotProduct", ARRAY, |rt, a, b| Ok(dot_product(&mut rt.heap, a, b)?.into())),
    unary("vectorMagnitudeSqr", ARRAY, |rt, vector| Ok(dot_product(&mut rt.heap, vector, vector)?.into())),
    unary("vectorMagnitude", ARRAY, |rt, vector| Ok(libm::sqrtf(dot_product(&mut rt.heap, vector, vector)?).into())),
    unary("vectorNormalized", ARRAY, |rt, vector| {
        let length = libm::sqrtf(dot_product(&mut rt.heap, vector, vector)?);
        map(&mut rt.heap, vector, &|part| share(part, length))
    }),
    binary(ARRAY, "vectorDistanceSqr", ARRAY, |rt, from, to| {
        let offset = offset(&rt.heap, from, to)?;
        Ok(dot(offset, offset).into())
    }),
    binary(ARRAY, "vectorDistance", ARRAY, |rt, from, to| Ok(length(offset(&rt.heap, from, to)?).into())),
    binary(ARRAY, "vectorFromTo", ARRAY, |rt, from, to| {
        let offset = offset(&rt.heap, from, to)?;
        Ok(new_point(&mut rt.heap, offset.map(|part| share(part, length(offset)))))
    }),
    binary(ARRAY, "vectorCos", ARRAY, |rt, a, b| {
        let (a, b) = (point(&rt.heap, a)?, point(&rt.heap, b)?);
        Ok(share(dot(a, b), length(a) * length(b)).clamp(-1.0, 1.0).into())
    }),
    binary(ARRAY, "vectorCrossProduct", ARRAY, |rt, a, b| {
        let (a, b) = (point(&rt.heap, a)?, point(&rt.heap, b)?);
        Ok(new_point(&mut rt.heap, [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i])))
    }),
    unary("vectorLinearConversion", ARRAY, |rt, list| {
        let [start, end, value, from, to, clip] = rt.heap.arguments(list, 5)?;
        let progress = super::numbers::progress(start, end, value, clip)?;
        let between = between(point(&rt.heap, from)?, point(&rt.heap, to)?, progress);
        Ok(new_point(&mut rt.heap, between))
    }),
    binary(NUMBER, "bezierInterpolation", ARRAY, bezier),
    unary("decayGraphValues", ARRAY, |rt, list| {
        let [floors, values, factor] = rt.heap.arguments(list, 3)?;
        let factor = factor.number()?;
        let decayed = map(&mut rt.heap, values, &|value| value * factor)?;
        combine(&mut rt.heap, floors, decayed, |floor, value| if value < floor { floor } else { value })
    }),
    binary(ARRAY, "matrixMultiply", ARRAY, multiply),
    unary("matrixTranspose", ARRAY, |rt, matrix| {
        let matrix = Matrix::read(&mut rt.heap, matrix)?;
        new_matrix(&mut rt.heap, matrix.columns, matrix.rows, &|row, column| matrix.at(column, row))
    }),
];

/// Two or three numbers. A missing height is 0.
fn point(heap: &Heap, vector: Value) -> Outcome<Point> {
    match *heap.items(vector)? {
        [x, y] => Ok([x.number()?, y.number()?, 0.0]),
        [x, y, z] => Ok([x.number()?, y.number()?, z.number()?]),
        ref other => Err(Fault::wrong_count(other.len(), 3)),
    }
}

fn new_point(heap: &mut Heap, point: Point) -> Value {
    heap.new_array(&point.map(Value::from))
}

fn offset(heap: &Heap, from: Value, to: Value) -> Outcome<Point> {
    let (from, to) = (point(heap, from)?, point(heap, to)?);
    Ok([0, 1, 2].map(|axis| to[axis] - from[axis]))
}

fn between(from: Point, to: Point, progress: f32) -> Point {
    [0, 1, 2].map(|axis| from[axis] + progress * (to[axis] - from[axis]))
}

fn dot(a: Point, b: Point) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn length(point: Point) -> f32 {
    libm::sqrtf(dot(point, point))
}

fn share(part: f32, whole: f32) -> f32 {
    if whole == 0.0 { 0.0 } else { part / whole }
}

/// Fills a recycled array, so that a short vector allocates nothing.
fn new_vector(heap: &mut Heap, length: usize, part: &dyn Fn(&Heap, usize) -> Outcome<f32>) -> Outcome {
    let vector = heap.new_array(&[]).array()?;
    heap.check_growth(vector, length)?;
    heap.check_room()?;
    heap.pay(length)?;
    for index in 0..length {
        let part = part(heap, index)?;
        heap[vector].push(part.into());
    }
    Ok(vector.into())
}

fn map(heap: &mut Heap, vector: Value, change: &dyn Fn(f32) -> f32) -> Outcome {
    new_vector(heap, heap.items(vector)?.len(), &|heap, index| Ok(change(heap.items(vector)?[index].number()?)))
}

/// What the longer vector has beyond the shorter one is kept as it is.
fn combine(heap: &mut Heap, a: Value, b: Value, operation: fn(f32, f32) -> f32) -> Outcome {
    new_vector(heap, heap.items(a)?.len().max(heap.items(b)?.len()), &|heap, index| match (
        heap.items(a)?.get(index),
        heap.items(b)?.get(index),
    ) {
        (Some(a), Some(b)) => Ok(operation(a.number()?, b.number()?)),
        (a, b) => a.or(b).map_or(Ok(0.0), |only| only.number()),
    })
}

fn dot_product(heap: &mut Heap, a: Value, b: Value) -> Outcome<f32> {
    heap.pay(heap.items(a)?.len())?;
    let (a, b) = (heap.items(a)?, heap.items(b)?);
    // A flat vector still goes with a spatial one.
    if a.len() != b.len() && !matches!((a.len(), b.len()), (2, 3) | (3, 2)) {
        return Err(Fault::wrong_count(b.len(), a.len()));
    }
    a.iter().zip(b).try_fold(0.0, |sum, (a, b)| Ok(sum + a.number()? * b.number()?))
}

/// De Casteljau's method.
fn bezier(rt: &mut Runtime, progress: Value, controls: Value) -> Outcome {
    let (progress, count) = (progress.number()?, rt.heap.items(controls)?.len());
    rt.heap.pay(count.saturating_mul(count))?;
    let points = rt.heap.items(controls)?.iter().map(|control| point(&rt.heap, *control));
    let mut points = points.collect::<Outcome<Vec<_>>>()?;
    for remaining in (1..count).rev() {
        for index in 0..remaining {
            points[index] = between(points[index], points[index + 1], progress);
        }
    }
    Ok(new_point(&mut rt.heap, *points.first().ok_or_else(|| Fault::wrong_count(0, 1))?))
}

struct Matrix {
    rows: usize,
    columns: usize,
    cells: Vec<f32>,
}

impl Matrix {
    fn read(heap: &mut Heap, matrix: Value) -> Outcome<Self> {
        let rows = heap.items(matrix)?.len();
        let columns = heap.items(matrix)?.first().map_or(Ok(0), |row| heap.items(*row).map(<[Value]>::len))?;
        check_length(rows.saturating_mul(columns))?;
        heap.pay(rows * columns.max(1))?;
        let mut cells = Vec::new();
        for row in heap.items(matrix)? {
            let row = heap.items(*row)?;
            if row.len() != columns {
                return Err(Fault::wrong_count(row.len(), columns).with_hint("A matrix's rows are all as long."));
            }
            for cell in row {
                cells.push(cell.number()?);
            }
        }
        Ok(Self { rows, columns, cells })
    }

    fn at(&self, row: usize, column: usize) -> f32 {
        self.cells[row * self.columns + column]
    }
}

fn new_matrix(heap: &mut Heap, rows: usize, columns: usize, cell: &dyn Fn(usize, usize) -> f32) -> Outcome {
    let rows = (0..rows).map(|row| new_vector(heap, columns, &|_, column| Ok(cell(row, column))));
    let rows = rows.collect::<Outcome<_>>()?;
    heap.adopt_array(rows)
}

/// Shapes that do not fit give an empty array.
fn multiply(rt: &mut Runtime, a: Value, b: Value) -> Outcome {
    let (a, b) = (Matrix::read(&mut rt.heap, a)?, Matrix::read(&mut rt.heap, b)?);
    if a.columns != b.rows {
        return Ok(rt.heap.new_array(&[]));
    }
    rt.heap.pay(a.cells.len().saturating_mul(b.columns))?;
    new_matrix(&mut rt.heap, a.rows, b.columns, &|row, column| {
        (0..a.columns).fold(0.0, |sum, inner| sum + a.at(row, inner) * b.at(inner, column))
    })
}
