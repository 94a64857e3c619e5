//! Lists annotations, each as a line that starts with `@` and its type.

use noak::reader::DecodeMany;
use noak::reader::attributes::annotations::{
    Annotation, ElementValue, ElementValuePair, ParameterAnnotations, TargetInfo, TypeAnnotation,
};
use noak::reader::cpool::{Index, Utf8};

use super::error::Result;
use super::pool::Pool;
use crate::verify::listing::Line;

pub fn plain<'a>(pool: &Pool<'a>, all: DecodeMany<'a, Annotation<'a>, u16>, place: &str) -> Result<Vec<Line>> {
    let line =
        |found: Annotation<'a>| Ok(format!("{} {place}", annotation(pool, found.type_(), found.pairs())?).into());
    all.into_iter().map(|found| line(found?)).collect()
}

pub fn on_parameters<'a>(
    pool: &Pool<'a>,
    parameters: DecodeMany<'a, ParameterAnnotations<'a>, u8>,
    retention: &str,
) -> Result<Vec<Line>> {
    let mut lines = Vec::new();
    for (number, parameter) in parameters.into_iter().enumerate() {
        lines.extend(plain(pool, parameter?.annotations(), &format!("{retention} on parameter {number}"))?);
    }
    Ok(lines)
}

pub fn on_types<'a>(
    pool: &Pool<'a>,
    all: DecodeMany<'a, TypeAnnotation<'a>, u16>,
    retention: &str,
) -> Result<Vec<Line>> {
    let mut placed = Vec::new();
    for found in all {
        let found = found?;
        let mut place = target(&found)?;
        for step in found.target_path() {
            let step = step?;
            place += &format!(" / {:?} {}", step.kind(), step.type_argument_index());
        }
        let text = format!("{} {retention} on type {place}", annotation(pool, found.type_(), found.pairs())?);
        placed.push((place, Line::from(text)));
    }
    // Only the order of the annotations on one and the same type can be observed.
    placed.sort_by(|(a, _), (b, _)| a.cmp(b));
    Ok(placed.into_iter().map(|(_, line)| line).collect())
}

/// Tells whether [`on_types`] made the line for the type of a field.
pub fn is_on_field_type(line: &Line) -> bool {
    line.text.rsplit_once(')').is_some_and(|(_, place)| place.contains(" on type Field"))
}

/// Which type is annotated. Offsets into the code are left out: javac works them out from source positions,
/// which all of Lombok's generated code shares.
fn target(annotation: &TypeAnnotation) -> Result<String> {
    let detail = match annotation.target_info() {
        TargetInfo::Empty | TargetInfo::Offset { .. } => String::new(),
        TargetInfo::TypeArgument { type_argument_index, .. } => format!(" {type_argument_index}"),
        TargetInfo::LocalVariable { table } => {
            table.iter().next().transpose()?.map(|variable| format!(" {}", variable.index())).unwrap_or_default()
        }
        by_index => format!(" {by_index:?}"),
    };
    Ok(format!("{:?}{detail}", annotation.target_type()))
}

fn annotation<'a>(
    pool: &Pool<'a>,
    name: Index<Utf8<'a>>,
    pairs: DecodeMany<'a, ElementValuePair<'a>, u16>,
) -> Result<String> {
    let mut arguments = Vec::new();
    for pair in pairs {
        let pair = pair?;
        arguments.push(format!("{}={}", pool.text(pair.name())?, value(pool, &pair.value())?));
    }
    // No reflection tells their order, and a tool that weaves classes may write them in any.
    arguments.sort_unstable();
    Ok(format!("@{}({})", pool.java_type(name)?, arguments.join(", ")))
}

pub fn value<'a>(pool: &Pool<'a>, element: &ElementValue<'a>) -> Result<String> {
    Ok(match element {
        ElementValue::Boolean(index) => format!("(boolean) {}", pool.constant(*index)?),
        ElementValue::Byte(index) => format!("(byte) {}", pool.constant(*index)?),
        ElementValue::Short(index) => format!("(short) {}", pool.constant(*index)?),
        ElementValue::Char(index) => format!("(char) {}", pool.constant(*index)?),
        ElementValue::Int(index) => pool.constant(*index)?,
        ElementValue::Long(index) => pool.constant(*index)?,
        ElementValue::Float(index) => pool.constant(*index)?,
        ElementValue::Double(index) => pool.constant(*index)?,
        ElementValue::String(index) => pool.quoted(*index)?,
        ElementValue::Class(index) => format!("class {}", pool.java_type(*index)?),
        ElementValue::Enum { type_name, const_name } => {
            format!("{}#{}", pool.java_type(*type_name)?, pool.text(*const_name)?)
        }
        ElementValue::Annotation(nested) => annotation(pool, nested.type_(), nested.pairs())?,
        ElementValue::Array(elements) => {
            let elements: Result<Vec<_>> = elements.iter().map(|element| value(pool, &element?)).collect();
            format!("{{{}}}", elements?.join(", "))
        }
    })
}
