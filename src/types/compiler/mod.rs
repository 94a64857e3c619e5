//! Compiles sources to class files, all in one JVM.
//!
//! A compilation is three records: its encoding and Lombok, javac's options, and the files. An answer is a line with
//! `true` or `false`, javac's messages, and a NUL.

use std::path::{Path, PathBuf};

use super::jvm::Jvm;
use crate::base::diagnostic::Diagnostic;
use crate::base::text::Encoding;

pub struct Compilation<'a> {
    pub files: Vec<PathBuf>,
    pub options: Vec<String>,
    pub encoding: &'a Encoding,
    pub lombok: Option<&'a Path>,
}

pub struct Compiler {
    /// A JVM that has died, as for want of memory, is replaced for the next request.
    jvm: Option<Jvm>,
    jvm_options: Vec<String>,
    user_options: Vec<String>,
}

impl Compiler {
    /// The user's options hold for every compilation. Those that start with `-J` go to the JVM, as with javac.
    pub fn start(options: &[String]) -> Result<Compiler, Diagnostic> {
        let jvm_options = options.iter().filter_map(|option| Some(option.strip_prefix("-J")?.to_owned())).collect();
        let user_options = options.iter().filter(|option| !option.starts_with("-J")).cloned().collect();
        let mut compiler = Compiler { jvm: None, jvm_options, user_options };
        compiler.jvm = Some(compiler.new_jvm()?);
        Ok(compiler)
    }

    fn new_jvm(&self) -> Result<Jvm, Diagnostic> {
        let options: Vec<&str> = self.jvm_options.iter().map(String::as_str).collect();
        Jvm::start("BatchCompiler", &[include_str!("BatchCompiler.java")], &options)
    }

    /// Runs the compilations side by side. One that fails gives javac's messages.
    pub fn compile(&mut self, compilations: &[Compilation]) -> Result<Vec<Result<(), String>>, Diagnostic> {
        let mut jvm = self.jvm.take().map_or_else(|| self.new_jvm(), Ok)?;
        let names_processors = self.user_options.iter().any(|it| it.trim_start_matches('-').starts_with("processor"));
        for Compilation { files, options, encoding, lombok } in compilations {
            let jar = lombok.map(Path::to_string_lossy).unwrap_or_default();
            jvm.write(&[
                encoding.to_string().as_str(),
                encoding.standard_name(),
                if names_processors { "" } else { &jar },
            ])?;
            let processing: &[&str] = if lombok.is_some() { &["-processorpath", &jar] } else { &["-proc:none"] };
            let (own, users) = (options.iter().map(String::as_str), self.user_options.iter().map(String::as_str));
            jvm.write(&Vec::from_iter(own.chain(processing.iter().copied()).chain(users)))?;
            jvm.write(&Vec::from_iter(files.iter().map(|file| file.to_string_lossy())))?;
        }
        let crash = Diagnostic::new("javac failed", "set JAVA_HOME to the JDK that builds the project");
        let answers = jvm.answer(crash, &|_| Vec::new())?;
        self.jvm = Some(jvm);
        let outcome = |answer: &str| answer.strip_prefix("false\n").map_or(Ok(()), |messages| Err(messages.to_owned()));
        Ok(answers.split_terminator('\0').map(outcome).collect())
    }
}
