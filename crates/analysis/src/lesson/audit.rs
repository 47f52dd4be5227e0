//! An author's test of a lesson.

use super::{Answer, Check, Judgement, Lesson};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Audit {
    /// The evidence, on the start's run.
    pub prediction: Judgement,
    pub start: Judgement,
    pub solution: Judgement,
    /// The other fixes and the non-fixes by folder, each judged as far as its first failure.
    pub answers: Vec<(String, Judgement)>,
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
        let mut audit = Self { prediction, start, solution, answers: Vec::new(), faults };
        lesson.fixes.iter().for_each(|answer| audit.try_answer(lesson, answer, true));
        lesson.non_fixes.iter().for_each(|answer| audit.try_answer(lesson, answer, false));
        audit
    }

    fn try_answer(&mut self, lesson: &Lesson, Answer { folder, scenario }: &Answer, is_fix: bool) {
        let outcome = Check::new(lesson, scenario).first_failure();
        // A slip in a non-fix would fail any goal, and so prove nothing about this one.
        let has_slip = outcome.error.is_some() && outcome.error != self.start.error;
        let fault = match (is_fix, outcome.passed()) {
            (false, _) if lesson.start.files.iter().all(|(path, text)| scenario.files.get(path) == Some(text)) => {
                Some("changes no file of the start")
            }
            (true, false) => Some("does not meet the goal"),
            (false, true) => Some("meets the goal, which must be able to tell it from a fix"),
            (false, false) if has_slip => Some("has an error of its own, so it does not test the goal"),
            _ => None,
        };
        self.faults.extend(fault.map(|fault| format!("{folder} {fault}.")));
        self.answers.push((folder.clone(), outcome));
    }
}
