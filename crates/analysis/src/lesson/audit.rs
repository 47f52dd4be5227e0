//! An author's test of a lesson.

use super::{Check, Judgement, Lesson};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Audit {
    /// The evidence, on the start's run.
    pub prediction: Judgement,
    pub start: Judgement,
    pub solution: Judgement,
    /// A sentence for each thing that is wrong with the lesson.
    pub faults: Vec<String>,
}

impl Audit {
    pub fn of(lesson: &Lesson) -> Self {
        let prediction = Check::of_prediction(lesson).finish();
        let [start, solution] = [&lesson.start, &lesson.solution].map(|attempt| Check::new(lesson, attempt).finish());
        let faults = [
            (!prediction.passed(), "The start’s run does not bear out the prediction’s evidence."),
            (start.passed(), "The start already meets the goal."),
            (!solution.passed(), "The solution does not meet the goal."),
            (!solution.notes.is_empty(), "The solution changes the settings or a given file, which a learner cannot."),
        ];
        let faults = faults.into_iter().filter(|(is_so, _)| *is_so).map(|(_, fault)| fault.into()).collect();
        Self { prediction, start, solution, faults }
    }
}
