//! Writes descriptors and generic signatures the way Java does. A descriptor is a signature without type variables.

use super::error::Result;

/// Deeper than any real type, and shallow enough for the stack.
const MAX_DEPTH: usize = 256;

/// `(I[Ljava/lang/String;)V` becomes `(int, java.lang.String[]): void`.
pub fn readable(signature: &str) -> Result<String> {
    Parser { rest: signature }.signature().ok_or_else(|| format!("malformed type `{signature}`").into())
}

struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn signature(&mut self) -> Option<String> {
        let mut text = String::new();
        if self.eat('<') {
            text += &format!("<{}>", self.list('>', Self::type_parameter)?);
        }
        if self.eat('(') {
            text += &format!("({}): ", self.list(')', |parser| parser.java_type(0))?);
        }
        text += &self.java_type(0)?;
        while !self.rest.is_empty() {
            text += if self.eat('^') { " throws " } else { ", " };
            text += &self.java_type(0)?;
        }
        Some(text)
    }

    fn type_parameter(&mut self) -> Option<String> {
        let name = self.until(&[':'])?;
        let mut bounds = Vec::new();
        while self.eat(':') {
            if !self.rest.starts_with(':') {
                bounds.push(self.java_type(0)?);
            }
        }
        Some(format!("{name} extends {}", bounds.join(" & ")))
    }

    fn java_type(&mut self, depth: usize) -> Option<String> {
        if depth >= MAX_DEPTH {
            return None;
        }
        let (tag, rest) = self.rest.split_at_checked(1)?;
        self.rest = rest;
        Some(match tag {
            "B" => "byte".to_owned(),
            "C" => "char".to_owned(),
            "D" => "double".to_owned(),
            "F" => "float".to_owned(),
            "I" => "int".to_owned(),
            "J" => "long".to_owned(),
            "S" => "short".to_owned(),
            "Z" => "boolean".to_owned(),
            "V" => "void".to_owned(),
            "*" => "?".to_owned(),
            "+" => format!("? extends {}", self.java_type(depth + 1)?),
            "-" => format!("? super {}", self.java_type(depth + 1)?),
            "[" => format!("{}[]", self.java_type(depth + 1)?),
            "L" | "T" => self.named_type(depth)?,
            _ => return None,
        })
    }

    fn named_type(&mut self, depth: usize) -> Option<String> {
        let mut text = String::new();
        while !self.eat(';') {
            text += &self.until(&['<', ';'])?.replace('/', ".");
            if self.eat('<') {
                text += &format!("<{}>", self.list('>', |parser| parser.java_type(depth + 1))?);
            }
        }
        Some(text)
    }

    fn list(&mut self, close: char, item: impl Fn(&mut Self) -> Option<String>) -> Option<String> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
        }
        Some(items.join(", "))
    }

    fn until(&mut self, stops: &[char]) -> Option<&'a str> {
        let (head, rest) = self.rest.split_at(self.rest.find(stops)?);
        self.rest = rest;
        Some(head)
    }

    fn eat(&mut self, expected: char) -> bool {
        self.rest.strip_prefix(expected).inspect(|rest| self.rest = rest).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::readable;

    #[test]
    fn writes_descriptors_and_signatures_as_java() {
        for (signature, expected) in [
            ("(I[[Ljava/lang/String;)V", "(int, java.lang.String[][]): void"),
            ("La/Map<*+TK;>.Entry<-[J>;", "a.Map<?, ? extends K>.Entry<? super long[]>"),
            ("<L::La/B;:La/C;>(TL;)Z^TL;", "<L extends a.B & a.C>(L): boolean throws L"),
            ("<T:La/B;>La/C<TT;>;La/D;", "<T extends a.B>a.C<T>, a.D"),
        ] {
            assert_eq!(readable(signature).unwrap(), expected);
        }
    }

    #[test]
    fn refuses_malformed_types() {
        for signature in ["", "(I", "La/B", "La/B<", "<T", "é", &"[".repeat(60_000)] {
            assert!(readable(signature).is_err(), "{signature}");
        }
    }
}
