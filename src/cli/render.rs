//! A solution for a person at a terminal.

use itertools::Itertools;

use crate::api::Solution;
use crate::language::say;
use crate::solver::Status;

/// Users' text must not drive the terminal.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() && c != '\n' { ' ' } else { c }).collect()
}

pub fn solution(solution: &Solution) -> String {
    let (language, working) = (solution.language, &solution.working);
    let line = |key: &str, text: &str| {
        let name = say!(language, key);
        language.pick(format!("{name}：{text}"), format!("{:<12}{text}", format!("{name}:")))
    };
    let reason = solution.reason.map(|reason| reason.text(language)).unwrap_or_default();
    if solution.status == Status::Declined {
        return line("line-declined", &reason);
    }
    let used = solution.quantities.iter().filter(|quantity| quantity.used);
    let used = used.map(|quantity| format!("{} = {}", quantity.id, quantity.text.replace('\n', " "))).join(", ");
    let mut lines = vec![
        line("line-expression", working.infix.as_deref().unwrap_or_default()),
        line("line-prefix", &format!("{}   ({used})", working.prefix.join(" "))),
    ];
    let named = working.unknowns.iter().filter(|unknown| unknown.label != unknown.name);
    let named = named.map(|unknown| format!("{}: {}", unknown.name, unknown.label)).join(", ");
    lines.extend((!named.is_empty()).then(|| line("line-unknowns", &named)));
    let steps = working.steps.iter().filter(|step| !step.aside).map(|step| &step.text);
    let steps = steps.chain(working.solving.iter().map(|step| &step.text));
    lines.extend(steps.zip(1..).map(|(text, number)| format!("  {number}. {text}")));
    let confidence = solution.confidence;
    match solution.status {
        Status::Solved => lines.extend([
            line("line-answer", &working.listed_answers()),
            line("line-confidence", &format!("{confidence:.2}")),
        ]),
        _ => lines.extend([
            line("line-guess", &working.listed_answers()),
            line("line-uncertain", &format!("{reason} ({confidence:.2})")),
        ]),
    }
    lines.extend(solution.alternatives.iter().map(|other| {
        let infix = other.working.infix.as_deref().unwrap_or_default();
        line("line-or", &format!("{infix} → {} ({:.2})", other.working.listed_answers(), other.confidence))
    }));
    printable(&lines.join("\n"))
}
