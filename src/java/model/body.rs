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
    /// The checks that are yet to be written into the prologue. Until then a rule may choose their form.
    pub planned_checks: Vec<NullCheck>,
    /// The same for generated statements.
    pub planned_steps: Vec<Step>,
    /// The prologue checks these variables for null, or is going to.
    pub null_checked: FxHashSet<String>,
    pub site: Option<Box<BodySite>>,
}

#[derive(Clone, Debug)]
pub struct BodySite {
    /// The offset after the last token of the method's header.
    pub header_end: usize,
    pub braces: Span,
    pub constructor_call: Option<ConstructorCall>,
    /// The leading statements check these variables for null, in this order.
    pub null_checks: Vec<(String, NullCheckForm)>,
    /// The leading statements that read `this.field = variable;`. Only a body with something of Lombok's has them.
    pub assignments: Vec<WrittenAssignment>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConstructorCall {
    This,
    Super,
}

#[derive(Clone, Debug)]
pub struct WrittenAssignment {
    pub field: String,
    pub variable: String,
    pub variable_span: Span,
}

#[derive(Clone, Debug)]
pub struct NullCheck {
    pub variable: String,
    pub message: String,
}

/// A generated statement whose form is still open.
#[derive(Clone, Debug)]
pub enum Step {
    Check(NullCheck),
    Assign(Assignment),
    /// Whole lines.
    Other(Code),
}

/// Sets a field to a value that takes no call to get.
#[derive(Clone, Debug)]
pub struct Assignment {
    pub field: String,
    /// The field as the statement names it.
    pub target: Code,
    pub value: Code,
    /// The value is just this variable.
    pub variable: Option<String>,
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
            planned_checks: Vec::new(),
            planned_steps: Vec::new(),
            null_checked: FxHashSet::default(),
            site: None,
        }
    }

    /// Plans a check after the others. It counts as that of `variable`.
    pub fn add_null_check(&mut self, variable: &str, check: NullCheck) {
        self.planned_checks.push(check);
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
        let steps = self.planned_steps.iter_mut().flat_map(|step| match step {
            Step::Check(_) => Vec::new(),
            Step::Assign(Assignment { target, value, .. }) => vec![target, value],
            Step::Other(code) => vec![code],
        });
        wrappers.chain([&mut self.prologue]).chain(steps).chain(statements)
    }

    /// Tells whether its generated statements call a method whose name has a `$`.
    pub fn calls(&self, method: &str) -> bool {
        matches!(&self.statements, Statements::Generated(code) if code.names_member(method))
            || self.planned_steps.iter().any(|step| matches!(step, Step::Other(code) if code.names_member(method)))
    }

    /// Gives the written code that has moved into generated statements, such as a field's initializer.
    pub fn moved_code(&self) -> Option<Span> {
        let Statements::Generated(code) = &self.statements else { return None };
        code.first_moved()
    }

    pub fn is_changed(&self) -> bool {
        let has_prologue = !self.prologue.is_empty() || !self.planned_checks.is_empty();
        has_prologue || !self.wrappers.is_empty() || self.replacement.is_some()
    }

    pub fn is_empty(&self) -> bool {
        let has_no_statements = match &self.statements {
            Statements::Written(block) => block.is_empty,
            Statements::Generated(code) => code.is_empty() && self.planned_steps.is_empty(),
        };
        has_no_statements && !self.is_changed()
    }
}
