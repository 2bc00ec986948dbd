//! Sorts the clauses of a text into what is given and what is asked.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::{Captures, Regex};

use super::finding::Finding;
use super::parse::Chain;
use super::request::{Request, Task};
use super::term::{BLANK, Relation, Style, Term};
use super::wording::{Worded, trimmed};
use super::{equations, phrases, sums};
use crate::engine::Reason;
use crate::language::{Language, phrases};
use crate::math::Operator;
use crate::text::Problem;

/// Four unknowns need no more.
const MAX_CLAUSES: usize = 12;

static JOINER: LazyLock<Regex> = phrases!("direct.joiner");
static LETTERS: LazyLock<Regex> = crate::pattern!(r"[a-z]+");
static CLOCK: LazyLock<Regex> = crate::pattern!(r"^[0-9]{1,2}:[0-5][0-9]$");
static LONG_RATIO: LazyLock<Regex> = crate::pattern!(r"^[0-9./ ]+(?::[0-9./ ]+){2,}$");

/// `xy` is a product where x and y also stand alone.
fn with_products(text: &str) -> String {
    let alone: String = LETTERS.find_iter(text).map(|run| run.as_str()).filter(|run| run.len() == 1).collect();
    let spaced = |run: &Captures| {
        let is_product = run[0].len() <= 3 && run[0].chars().all(|letter| alone.contains(letter));
        run[0].chars().join(if is_product { " " } else { "" })
    };
    LETTERS.replace_all(text, spaced).into_owned()
}

/// `3 + 4 =` and `3 + 4 = □` ask what `3 + 4` does.
fn clause(text: &str, language: Language) -> Option<Chain> {
    let mut chain = phrases::chain(trimmed(text).strip_suffix('=').unwrap_or(trimmed(text)), language)?;
    if text.ends_with('=') && !chain.operators.is_empty() {
        return None;
    }
    if let (Some(at), [Operator::Equals]) =
        (chain.terms.iter().position(|term| *term == Term::Letter(BLANK)), &chain.operators[..])
    {
        chain.terms.remove(at);
        chain.operators.clear();
        return Some(chain).filter(|chain| !chain.terms[0].letters().contains(&BLANK));
    }
    Some(chain)
}

fn clauses(text: &str, language: Language) -> Option<Vec<Chain>> {
    let mut found = Vec::new();
    for sentence in text.split(';').map(trimmed).filter(|sentence| !sentence.is_empty()) {
        match clause(sentence, language) {
            Some(chain) => found.push(chain),
            None if JOINER.find_iter(sentence).count() > MAX_CLAUSES => return None,
            None => found.extend(JOINER.split(sentence).map(|own| clause(own, language)).collect::<Option<Vec<_>>>()?),
        }
        if found.len() > MAX_CLAUSES {
            return None;
        }
    }
    Some(found)
}

fn alone(term: Term, worded: &Worded, problem: &Problem) -> Option<Vec<Finding>> {
    let is_plain = worded.request == Request::default() && problem.question.options.is_empty();
    if !term.is_known() {
        // In "3 m + 2 m" the letter is a unit.
        let is_algebra =
            |letter: char| letter.is_alphabetic() && problem.vocabulary.unit_at(&letter.to_string()).is_none();
        let is_term = term.letters().all(is_algebra)
            && term.nodes().any(|node| matches!(node, Term::Binary(Operator::Add | Operator::Subtract, ..)));
        return is_term.then(|| vec![Finding::refused(Reason::UnsupportedTask)]);
    }
    let asks_nothing =
        matches!(&term, Term::Number(_, style) if !matches!(style, Style::Over(_))) && !worded.text.contains('/');
    if is_plain && (asks_nothing || CLOCK.is_match(&worded.text)) {
        return None;
    }
    sums::work_out(term, &worded.request)
}

fn with_letters(relations: &[Relation], wanted: &[Term], request: &Request) -> Option<Vec<Finding>> {
    let has_blank = |term: &Term| term.letters().contains(&BLANK);
    if relations.iter().any(|one| has_blank(&one.term()))
        || wanted.iter().any(|term| term.is_known() || has_blank(term))
    {
        return None;
    }
    let letter = |term: &Term| if let Term::Letter(letter) = term { Some(*letter) } else { None };
    let Some(asked) = wanted.iter().map(letter).collect::<Option<Vec<char>>>() else {
        return wanted
            .iter()
            .map(|term| equations::evaluate(relations, term).filter(|_| request.tasks.is_empty()))
            .collect();
    };
    let solved = equations::solve(relations, &asked)?;
    Some(vec![if request.tasks.is_empty() { solved } else { equations::at_edge(solved, request)? }])
}

pub fn read(worded: &Worded, problem: &Problem) -> Option<Vec<Finding>> {
    let request = &worded.request;
    if request.tasks == [Task::Ratio] && LONG_RATIO.is_match(&worded.text) {
        return Some(vec![Finding::refused(Reason::UnsupportedTask)]);
    }
    let chains = clauses(&with_products(&worded.text), worded.language)?;
    match &chains[..] {
        [only] if only.operators.is_empty() => alone(only.terms[0].clone(), worded, problem),
        [only] if request.tasks == [Task::Check] => Some(vec![sums::check(only)?]),
        [only] if only.terms.iter().any(|term| term.letters().contains(&BLANK)) => {
            sums::blanks(only).filter(|found| request.tasks.is_empty() && (found.len() == 1 || request.style.is_none()))
        }
        _ => {
            let relations = chains.iter().flat_map(Chain::relations).collect_vec();
            with_letters(&relations, &chains.into_iter().filter_map(Chain::only_term).collect_vec(), request)
        }
    }
}
