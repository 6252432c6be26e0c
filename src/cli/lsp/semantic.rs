//! Semantic tokens.

use lsp_types::{
    Position, SemanticToken, SemanticTokenModifier, SemanticTokenType as Type, SemanticTokens,
    SemanticTokensFullOptions, SemanticTokensLegend, SemanticTokensOptions,
};

use super::convert;
use super::file::OpenFile;
use crate::ide::Kind;

const TYPES: [Type; 13] = [
    Type::COMMENT,
    Type::KEYWORD,
    Type::OPERATOR,
    Type::NUMBER,
    Type::STRING,
    Type::VARIABLE,
    Type::FUNCTION,
    Type::STRUCT,
    Type::CLASS,
    Type::ENUM_MEMBER,
    Type::PARAMETER,
    Type::PROPERTY,
    Type::METHOD,
];
const MODIFIERS: [SemanticTokenModifier; 2] = [
    SemanticTokenModifier::READONLY,
    SemanticTokenModifier::DEFAULT_LIBRARY,
];
const READONLY: u32 = 1;
const BUILT_IN: u32 = 2;

pub fn options() -> SemanticTokensOptions {
    SemanticTokensOptions {
        legend: SemanticTokensLegend {
            token_types: TYPES.into(),
            token_modifiers: MODIFIERS.into(),
        },
        full: Some(SemanticTokensFullOptions::Bool(true)),
        ..Default::default()
    }
}

/// Each is placed relative to the one before, and none takes more than a line.
pub fn tokens(file: &OpenFile) -> SemanticTokens {
    let (lines, mut last, mut data) = (file.lines(), Position::default(), Vec::new());
    for (span, kind) in file.document.colours() {
        let (ty, modifiers) = style(kind);
        for part in lines.split(span) {
            let range = convert::range(&lines, part);
            let delta_line = range.start.line - last.line;
            data.push(SemanticToken {
                delta_line,
                delta_start: range.start.character
                    - if delta_line == 0 { last.character } else { 0 },
                length: range.end.character - range.start.character,
                token_type: TYPES
                    .iter()
                    .position(|it| *it == ty)
                    .expect("the legend has every type") as u32,
                token_modifiers_bitset: modifiers,
            });
            last = range.start;
        }
    }
    SemanticTokens {
        result_id: None,
        data,
    }
}

fn style(kind: Kind) -> (Type, u32) {
    match kind {
        Kind::Comment => (Type::COMMENT, 0),
        Kind::Keyword => (Type::KEYWORD, 0),
        Kind::Operator => (Type::OPERATOR, 0),
        Kind::Number => (Type::NUMBER, 0),
        Kind::Text | Kind::Level => (Type::STRING, 0),
        Kind::Input | Kind::Value | Kind::Table | Kind::Field => (Type::VARIABLE, READONLY),
        Kind::State | Kind::Total => (Type::VARIABLE, 0),
        Kind::Function => (Type::FUNCTION, 0),
        Kind::Tile => (Type::STRUCT, 0),
        Kind::Piece => (Type::CLASS, 0),
        Kind::Symbol => (Type::ENUM_MEMBER, 0),
        Kind::Local => (Type::PARAMETER, 0),
        Kind::Property => (Type::PROPERTY, 0),
        Kind::Move => (Type::METHOD, 0),
        Kind::BuiltinValue => (Type::VARIABLE, READONLY | BUILT_IN),
        Kind::BuiltinFunction => (Type::FUNCTION, BUILT_IN),
    }
}
