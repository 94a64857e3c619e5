//! `unlombok outline`.

use clap::{Args, ValueEnum};
use serde::Serialize;

use super::exit::Exit;
use super::inputs::Inputs;
use super::messages::{counted, printable};
use super::run::{Run, json};
use crate::base::diagnostic::Diagnostic;
use crate::expand::templates::{ClassData, Declaration, MethodData};
use crate::project::{SourceFile, Task};

#[derive(Args)]
#[command(mut_arg("paths", |paths| paths.value_name("FILE").help("A Java file, or `-` for standard input")))]
pub struct OutlineArgs {
    /// `json` prints the data that templates see
    #[arg(long, value_name = "FORMAT", value_enum, default_value_t)]
    output_format: OutputFormat,

    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum OutputFormat {
    #[default]
    Text,
    Json,
}

#[derive(Serialize)]
struct Report {
    classes: Vec<ClassData>,
}

pub fn run(args: &OutlineArgs) -> Result<Exit, Diagnostic> {
    if args.inputs.stdin_name()?.is_none() && !args.inputs.names_one_file() {
        return Err(Diagnostic::new("outline takes one file", "name a Java file, or `-` for standard input"));
    }
    let mut run = Run::new(&args.inputs)?;
    run.project.task = Task::Outline;
    let mut classes = Vec::new();
    let take = |file: &mut SourceFile, _: Option<&_>| std::mem::take(&mut file.classes);
    run.each_file(take, |found, _| classes.extend(found))?;
    let is_complete = run.tally.failed + run.tally.left == 0;
    let summary = counted(classes.len(), "type", "types") + if is_complete { "" } else { ", as written" };
    run.output.write(&match args.output_format {
        OutputFormat::Text => classes.iter().map(text).collect::<Vec<_>>().join("\n").into_bytes(),
        OutputFormat::Json => json(&Report { classes })?,
    });
    run.finish(&summary)
}

fn text(class: &ClassData) -> String {
    let heading = format!("{} {}{}", class.declaration.kind, class.qualified_name, class.type_parameters);
    let fields = class.fields.iter().map(|it| (&it.declaration, format!("{} {}", it.ty, it.declaration.name)));
    let methods = class.constructors.iter().chain(&class.methods).map(|it| (&it.declaration, header(it)));
    let members: Vec<(String, String)> =
        fields.chain(methods).map(|(it, rest)| (origin(it), modifiers(it) + &rest)).collect();
    let width = members.iter().map(|(origin, _)| origin.chars().count()).max().unwrap_or(0);
    let heading = format!("{}{heading} ({})", modifiers(&class.declaration), origin(&class.declaration));
    let lines = members.iter().map(|(origin, member)| format!("  {origin:width$}  {member}"));
    std::iter::once(heading).chain(lines).map(|line| printable(&line) + "\n").collect()
}

fn origin(declaration: &Declaration) -> String {
    match (declaration.origin.line, &declaration.origin.generated_by) {
        (Some(line), _) => format!("line {line}"),
        (None, maker) => maker.clone().unwrap_or_else(|| "generated".to_owned()),
    }
}

fn modifiers(declaration: &Declaration) -> String {
    declaration.modifiers.iter().flat_map(|keyword| [keyword, " "]).collect()
}

fn header(method: &MethodData) -> String {
    let parameters: Vec<String> = method.parameters.iter().map(|it| format!("{} {}", it.ty, it.name)).collect();
    let name = format!("{}({})", method.declaration.name, parameters.join(", "));
    let throws = if method.throws.is_empty() { String::new() } else { format!("throws {}", method.throws.join(", ")) };
    let parts = [method.type_parameters.as_str(), method.ty.as_deref().unwrap_or(""), &name, &throws];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}
