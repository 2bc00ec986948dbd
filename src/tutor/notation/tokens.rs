//! Cuts respelled text into numbers, signs and words. Nothing is passed over but spaces and quotation marks.

use std::sync::LazyLock;

use regex::Regex;

use super::numbers::{Worded, in_digits};
use super::spelling::{Rules, rules_of};
use super::{Amount, Clock, Reader};
use crate::language::{Words, phrases, words};
use crate::math::Operator;
use crate::text::Kind;
use crate::units::Unit;

static SIGNS_IN_WORDS: LazyLock<Rules> = LazyLock::new(|| rules_of("tutor.signs"));
static SHARE_OF: LazyLock<Words> = words!("tutor.share_of");
static PER: LazyLock<Regex> = phrases!("tutor.per_before");
static ORDINAL: LazyLock<Regex> = phrases!("tutor.ordinal");
static CURRENCY: LazyLock<Regex> = crate::pattern!(r"^([$£€¥₹]|rs|rmb)\.? ?-?\.?[0-9(]|^([$£€¥₹])");
static WORD: LazyLock<Regex> =
    crate::pattern!(r"^(?:[a-z]{2,}(?:['-][a-z]+)*'?|[a-z]-[a-z]{2,}|[a-z]'[a-z]+|[\p{L}°])");
static SIGN: LazyLock<Regex> = crate::pattern!(r"(?s)^(?:->|=>|[<>]=|\*\*|==|.)");
static OPERAND: LazyLock<Regex> = crate::pattern!(r"^-?[$£€¥₹]? ?(?:\.?[0-9]|[(π√])");
static LONE_LETTER: LazyLock<Regex> = crate::pattern!(r"^[b-hj-z]\b");
static WORD_FOLLOWS: LazyLock<Regex> = crate::pattern!(r"^(?: [a-z]{2}|\p{Han})");

/// How a phrase is joined to the one before it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Link {
    /// A new line or clause.
    Break,
    /// Two numbers with no sign between them.
    Beside,
    Equals,
    Roughly,
    /// A word that may stand for an equals sign.
    Is,
    Compare(Operator),
    Colon,
    Remainder,
}

#[derive(Debug, Clone)]
#[expect(clippy::large_enum_variant, reason = "most tokens are numbers, so a box would only add allocations")]
pub enum Token {
    Number(Amount),
    Time(Clock),
    Letter(char),
    /// One of `+ - * / ^ √ π ( )`.
    Sign(char),
    Link(Link),
    Word(String),
    /// Something that is not understood.
    Stray,
}

impl Token {
    fn named(sign: &str) -> Self {
        match sign {
            "+" => Self::Sign('+'),
            "-" => Self::Sign('-'),
            "*" | "×" | "⋅" | "∗" => Self::Sign('*'),
            "/" | "÷" => Self::Sign('/'),
            "^" | "**" => Self::Sign('^'),
            "√" => Self::Sign('√'),
            "(" | "[" => Self::Sign('('),
            ")" | "]" => Self::Sign(')'),
            "=" | "==" => Self::Link(Link::Equals),
            "≈" | "~" => Self::Link(Link::Roughly),
            "is" => Self::Link(Link::Is),
            "remainder" => Self::Link(Link::Remainder),
            "." | "," | ";" | ":" | "!" | "?" | "\u{3002}" | "\u{ff0c}" | "\u{3001}" | "&" | "->" | "=>" | "→"
            | "⇒" | "∴" | "∵" => Self::Link(Link::Break),
            _ => match Operator::named(sign).filter(|operator| operator.is_comparison()) {
                Some(operator) => Self::Link(Link::Compare(operator)),
                None => Self::Stray,
            },
        }
    }

    pub fn ends_operand(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Time(_) | Self::Letter(_) | Self::Sign(')' | 'π'))
    }

    pub fn starts_operand(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Time(_) | Self::Letter(_) | Self::Sign('(' | 'π' | '√'))
    }
}

struct Scanner<'a> {
    reader: &'a Reader<'a>,
    text: &'a str,
    at: usize,
    worded: Worded,
    tokens: Vec<Token>,
    /// These wait for the next number.
    currency: Option<&'a str>,
    per: Option<Unit>,
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Whether an operand starts `skipped` bytes on, or after a space there.
    fn operand_follows(&self, skipped: usize) -> bool {
        let next = self.rest()[skipped..].trim_start();
        let start = self.text.len() - next.len();
        OPERAND.is_match(next)
            || LONE_LETTER.is_match(next)
            || self.worded.iter().any(|(bytes, _)| bytes.start == start)
    }

    /// Whether an operand came last, with no more than a short noun behind it.
    fn follows_operand(&self) -> bool {
        self.tokens.iter().rev().take(4).find(|token| !matches!(token, Token::Word(_))).is_some_and(Token::ends_operand)
    }

    fn number(&mut self) -> Option<(Token, usize)> {
        let (before, rest) = self.text.split_at(self.at);
        let worded = self.worded.iter().find(|(bytes, _)| bytes.start == self.at);
        let (mut amount, mut length) = match worded {
            Some((bytes, amount)) => (amount.clone(), bytes.len()),
            None if rest.starts_with('.') && before.ends_with(|c: char| c.is_ascii_alphanumeric() || c == '.') => {
                return None;
            }
            None => in_digits(before, rest)?,
        };
        if let Some(ending) = ORDINAL.find(&rest[length..]) {
            return Some((Token::Word(rest[..length + ending.end()].to_owned()), length + ending.end()));
        }
        let unit = self.reader.unit_behind(&rest[length..], self.currency.take(), amount.is_share());
        if let Some((unit, extra)) = unit.filter(|_| amount.kind != Kind::Percent) {
            let name = rest[length..length + extra].trim_start();
            amount.unit_is_letter = name.len() == 1 && name != "$";
            amount.unit = Some(unit);
            length += extra;
        }
        amount.per = self.per.take();
        // "25% of 80" multiplies, and "3 of 4 boxes" does not.
        if let [.., Token::Number(first), between @ Token::Word(_)] = &mut self.tokens[..]
            && matches!(&*between, Token::Word(word) if SHARE_OF.has(word))
            && (first.is_share() || amount.is_share())
        {
            *between = Token::Sign('*');
        }
        Some((Token::Number(amount), length))
    }

    /// The unit of "16π cm²" stands behind the π, and is given to the number before it.
    fn unit_after_symbol(&mut self) {
        let number = self.tokens.iter_mut().rev().take_while(|token| !matches!(token, Token::Link(_)));
        let amount =
            number.filter_map(|token| if let Token::Number(amount) = token { Some(amount) } else { None }).next();
        if let (Some(amount), Some((unit, length))) =
            (amount, self.reader.unit_behind(&self.text[self.at..], None, false))
        {
            amount.unit = Some(unit);
            self.at += length;
        }
    }

    fn sign_in_words(&self) -> Option<(Token, usize)> {
        SIGNS_IN_WORDS.iter().find_map(|(pattern, sign)| {
            let (length, token) = (pattern.find(self.rest())?.end(), Token::named(sign));
            let has_left = self.follows_operand() || matches!(token, Token::Link(Link::Compare(_)));
            (has_left && self.operand_follows(length)).then_some((token, length))
        })
    }

    fn letter(&self, letter: char) -> Token {
        let (before, after) = (&self.text[..self.at], &self.rest()[1..]);
        let is_unknown = self.reader.unknowns.contains(&letter);
        let is_spaced = before.ends_with(' ') && after.starts_with(' ');
        if letter == 'x'
            && matches!(self.tokens.last(), Some(last) if last.ends_operand() || matches!(last, Token::Word(_)))
        {
            let multiplies_bracket = is_unknown && after.starts_with('(');
            let is_sign = self.operand_follows(1) && !after.starts_with('-') && !multiplies_bracket;
            if is_sign || is_spaced && WORD_FOLLOWS.is_match(after) && self.follows_operand() && !is_unknown {
                return Token::Sign('*');
            }
        }
        let is_in_sum =
            matches!(self.tokens.last(), Some(Token::Sign(_) | Token::Link(Link::Equals))) && !"ai".contains(letter);
        let has_coefficient = before.ends_with(|c: char| c.is_ascii_digit());
        if WORD_FOLLOWS.is_match(after) && !is_in_sum && !has_coefficient {
            Token::Word(letter.into())
        } else {
            Token::Letter(letter)
        }
    }

    fn word(&mut self) -> Option<(Token, usize)> {
        let word = WORD.find(self.rest())?.as_str();
        if let Some(per) = PER.find(self.rest()) {
            self.per = self.reader.vocabulary.divisor_at(&self.rest()[per.end()..]);
        }
        let token = match word.chars().next()? {
            'π' => Token::Sign('π'),
            letter if word.len() == 1 => self.letter(letter),
            _ => Token::Word(word.to_owned()),
        };
        Some((token, word.len()))
    }

    /// No token for the hyphen of "6-pack", the slash of "pens/box" and quotation marks.
    fn sign(&self) -> (Option<Token>, usize) {
        let sign = SIGN.find(self.rest()).map_or("", |sign| sign.as_str());
        let (before, after) = (&self.text[..self.at], &self.rest()[sign.len()..]);
        let is_word = |text: &str| WORD.find(text).is_some_and(|word| word.len() > 1 && word.as_str() != "π");
        let is_tight = before.ends_with(char::is_alphanumeric);
        let token = match sign {
            "\"" | "'" | " " => None,
            "-" if is_tight && is_word(after) && !self.operand_follows(1) => None,
            "/" if (is_tight || before.trim_end().ends_with(char::is_alphabetic))
                && is_word(after.trim_start())
                && !self.operand_follows(1) =>
            {
                None
            }
            ":" if before.trim_end().ends_with(|c: char| c.is_ascii_digit() || c == ')')
                && before.ends_with(' ') == after.starts_with(' ')
                && self.operand_follows(1) =>
            {
                Some(Token::Link(Link::Colon))
            }
            _ => Some(Token::named(sign)),
        };
        (token, sign.len())
    }

    fn advance(&mut self) {
        if let Some(sign) = CURRENCY.captures(self.rest()).and_then(|found| found.get(1).or(found.get(2))) {
            self.at += sign.len() + usize::from(sign.as_str() == "rs" && self.rest()[2..].starts_with('.'));
            self.currency = Some(sign.as_str());
            return;
        }
        let time = Clock::at(self.rest(), self.reader.tells_time).map(|(clock, length)| (Token::Time(clock), length));
        let found = time.or_else(|| self.number()).or_else(|| self.sign_in_words()).or_else(|| self.word());
        let (token, length) = found.map_or_else(|| self.sign(), |(token, length)| (Some(token), length));
        self.at += length;
        // A number with too many digits is one stray token, and its end is no number of its own.
        if matches!(token, Some(Token::Stray)) {
            self.at = self.text.len() - self.rest().trim_start_matches(|c: char| c.is_ascii_digit()).len();
        }
        if matches!(token, Some(Token::Link(Link::Break))) {
            self.currency = None;
        }
        let may_have_unit = matches!(token, Some(Token::Sign('π' | ')')));
        self.tokens.extend(token);
        if may_have_unit {
            self.unit_after_symbol();
        }
    }
}

impl Reader<'_> {
    pub fn tokens(&self, respelled: &str) -> Vec<Token> {
        let text = if self.tells_time { &Clock::respell(respelled) } else { respelled };
        let worded = self.worded_numbers(text);
        let mut scanner = Scanner { reader: self, text, at: 0, worded, tokens: Vec::new(), currency: None, per: None };
        while scanner.at < text.len() {
            if scanner.rest().starts_with(' ') {
                scanner.at += 1;
            } else {
                scanner.advance();
            }
        }
        scanner.tokens
    }
}
