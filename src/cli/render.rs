//! A solution for a person at a terminal.

use itertools::Itertools;

use crate::solver::{Answer, Solution, Status};

/// Users' text must not drive the terminal.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() && c != '\n' { ' ' } else { c }).collect()
}

pub fn solution(solution: &Solution) -> String {
    let (language, working) = (solution.language, &solution.working);
    let line = |zh: &str, en: &str, text: &str| {
        language.pick(format!("{zh}：{text}"), format!("{:<12}{text}", format!("{en}:")))
    };
    let reason = solution.reason.map_or("", |reason| reason.text(language));
    if solution.status == Status::Declined {
        return line("无法解答", "Declined", reason);
    }
    let used = solution.quantities.iter().filter(|quantity| quantity.used);
    let used = used.map(|quantity| format!("{} = {}", quantity.id, quantity.text.replace('\n', " "))).join(", ");
    let mut lines = vec![
        line("算式", "Expression", working.infix.as_deref().unwrap_or_default()),
        line("前缀", "Prefix", &format!("{}   ({used})", working.prefix.join(" "))),
    ];
    let named = working.unknowns.iter().filter(|unknown| unknown.label != unknown.name);
    let named = named.map(|unknown| format!("{}: {}", unknown.name, unknown.label)).join(", ");
    lines.extend((!named.is_empty()).then(|| line("未知数", "Unknowns", &named)));
    let steps = working.steps.iter().filter(|_| working.solving.is_empty()).map(|step| &step.text);
    let steps = steps.chain(working.solving.iter().map(|step| &step.text));
    lines.extend(steps.zip(1..).map(|(text, number)| format!("  {number}. {text}")));
    let confidence = solution.confidence;
    match solution.status {
        Status::Solved => lines.extend([
            line("答案", "Answer", &Answer::list(&working.answers)),
            line("把握", "Confidence", &format!("{confidence:.2}")),
        ]),
        _ => lines.extend([
            line("猜测", "Best guess", &Answer::list(&working.answers)),
            line("不确定", "Uncertain", &format!("{reason} ({confidence:.2})")),
        ]),
    }
    lines.extend(solution.alternatives.iter().map(|other| {
        let infix = other.working.infix.as_deref().unwrap_or_default();
        line("或者", "Or", &format!("{infix} → {} ({:.2})", Answer::list(&other.working.answers), other.confidence))
    }));
    printable(&lines.join("\n"))
}
