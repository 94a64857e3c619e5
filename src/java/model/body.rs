use rustc_hash::FxHashSet;

use super::Code;
use crate::base::text::Span;

/// A method's body: its statements, after a prologue, inside a stack of wrappers.
#[derive(Clone, Debug)]
pub struct Body {
    pub statements: Statements,
    /// What takes the place of written statements.
    pub replacement: Option<Code>,
    pub prologue: Code,
    /// The innermost comes first.
    pub wrappers: Vec<Wrapper>,
    /// Its leading written statements check these variables for null, in this order.
    pub written_checks: Vec<(String, NullCheckForm)>,
    /// Its prologue checks these variables for null.
    pub null_checked: FxHashSet<String>,
}

#[derive(Clone, Copy, Debug)]
pub enum NullCheckForm {
    If,
    Assert,
    /// The statement calls `requireNonNull` or `checkNotNull`.
    Call,
}

#[derive(Clone, Debug)]
pub enum Statements {
    Written(Block),
    Generated(Code),
}

/// Written statements up to the end of their block. A constructor's start after `this(...)` or `super(...)`.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    /// Reaches to the closing brace, or to the last statement of a `case`.
    pub span: Span,
    pub ends_at_brace: bool,
    pub is_empty: bool,
    /// This is the start of the enclosing block's first statement, which shows the indent of statements.
    pub first_statement: Option<usize>,
    /// This is an offset on the line where the enclosing construct starts.
    pub owner: usize,
}

/// Code around statements. `close` closes the blocks that `open` leaves open. With no `open`, one is open already.
#[derive(Clone, Debug)]
pub struct Wrapper {
    pub open: Code,
    pub close: Code,
}

impl Body {
    pub fn new(statements: Statements) -> Body {
        Body {
            statements,
            replacement: None,
            prologue: Code::new(),
            wrappers: Vec::new(),
            written_checks: Vec::new(),
            null_checked: FxHashSet::default(),
        }
    }

    /// Puts a check after those that are in the prologue.
    pub fn add_null_check(&mut self, variable: &str, check: &Code) {
        self.prologue += check;
        self.null_checked.insert(variable.to_owned());
    }

    /// Gives all that runs, in order.
    pub fn to_code(&self) -> Code {
        let mut code: Code = self.wrappers.iter().rev().map(|wrapper| &wrapper.open).collect();
        code += &self.prologue;
        match (&self.replacement, &self.statements) {
            (Some(statements), _) | (None, Statements::Generated(statements)) => code += statements,
            (None, Statements::Written(block)) => code += Code::copied(block.span),
        }
        code.extend(self.wrappers.iter().map(|wrapper| &wrapper.close));
        code
    }

    /// Gives all of its code that is not written.
    pub fn generated_code_mut(&mut self) -> impl Iterator<Item = &mut Code> {
        let statements = if let Statements::Generated(code) = &mut self.statements { Some(code) } else { None };
        let wrappers = self.wrappers.iter_mut().flat_map(|wrapper| [&mut wrapper.open, &mut wrapper.close]);
        wrappers.chain([&mut self.prologue]).chain(statements)
    }

    /// Gives the written code that has moved into generated statements, such as a field's initializer.
    pub fn moved_code(&self) -> Option<Span> {
        let Statements::Generated(code) = &self.statements else { return None };
        code.first_moved()
    }

    pub fn is_changed(&self) -> bool {
        !self.prologue.is_empty() || !self.wrappers.is_empty() || self.replacement.is_some()
    }

    pub fn is_empty(&self) -> bool {
        let has_no_statements = match &self.statements {
            Statements::Written(block) => block.is_empty,
            Statements::Generated(code) => code.is_empty(),
        };
        has_no_statements && !self.is_changed()
    }
}
