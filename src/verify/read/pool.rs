//! Spells out constant-pool entries, so that their order does not matter.

use std::cell::RefCell;
use std::collections::hash_map::Entry;

use noak::reader::attributes::{BootstrapMethod, BootstrapMethods};
use noak::reader::cpool::{Class, ConstantPool, Index, Item, NameAndType, Utf8};
use rustc_hash::FxHashMap;

use super::error::Result;
use super::types;

/// javac nests dynamic constants two deep. The limit stops one that refers to itself.
const MAX_DYNAMIC_DEPTH: usize = 5;

pub struct Pool<'a> {
    pub constants: &'a ConstantPool<'a>,
    bootstrap_methods: Vec<BootstrapMethod<'a>>,
    /// Most constants are used several times.
    spelled: RefCell<FxHashMap<u16, String>>,
}

impl<'a> Pool<'a> {
    pub fn new(file: &'a noak::reader::Class<'a>) -> Result<Self> {
        let table = file.attributes().find_attribute::<BootstrapMethods>(file.pool())?;
        let methods = table.iter().flat_map(BootstrapMethods::methods);
        let bootstrap_methods = methods.collect::<std::result::Result<_, _>>()?;
        Ok(Self { constants: file.pool(), bootstrap_methods, spelled: RefCell::default() })
    }

    /// The text of an entry, safe to print and without a double quote.
    pub fn text(&self, index: Index<Utf8<'a>>) -> Result<String> {
        let content = self.constants.get(index)?.content;
        let is_plain = |c: char| !c.is_control() && c != '"' && c != '\\';
        if let Some(text) = content.to_str().filter(|text| text.chars().all(is_plain)) {
            return Ok(text.to_owned());
        }
        let escape = |unit: std::result::Result<char, u32>| match unit {
            Ok(c) if is_plain(c) => c.to_string(),
            _ => format!("\\u{:04x}", unit.map_or_else(|surrogate| surrogate, u32::from)),
        };
        Ok(content.chars().map(escape).collect())
    }

    pub fn quoted(&self, index: Index<Utf8<'a>>) -> Result<String> {
        Ok(format!("\"{}\"", self.text(index)?))
    }

    pub fn java_type(&self, index: Index<Utf8<'a>>) -> Result<String> {
        types::readable(&self.text(index)?)
    }

    /// What follows a member's name: `(int): void` or `: int`.
    pub fn descriptor(&self, index: Index<Utf8<'a>>) -> Result<String> {
        let text = self.java_type(index)?;
        Ok(if text.starts_with('(') { text } else { format!(": {text}") })
    }

    pub fn class(&self, index: Index<Class<'a>>) -> Result<String> {
        let name = self.text(self.constants.get(index)?.name)?;
        if name.starts_with('[') { types::readable(&name) } else { Ok(name.replace('/', ".")) }
    }

    pub fn member(&self, class: Index<Class<'a>>, member: Index<NameAndType<'a>>) -> Result<String> {
        Ok(format!("{}#{}", self.class(class)?, self.name_and_type(member)?))
    }

    /// Any entry, whatever kind the index is declared to have.
    pub fn constant<Kind>(&self, index: Index<Kind>) -> Result<String> {
        Ok(match self.spelled.borrow_mut().entry(index.as_u16()) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => new.insert(self.nested_constant(index.as_u16(), 0)?).clone(),
        })
    }

    fn nested_constant(&self, index: u16, depth: usize) -> Result<String> {
        if depth > MAX_DYNAMIC_DEPTH {
            return Err("its constants are nested too deeply".into());
        }
        Ok(match self.constants.get(Index::<Item>::new(index)?)? {
            Item::Integer(number) => number.value.to_string(),
            Item::Long(number) => format!("{}L", number.value),
            Item::Float(number) => format!("{:?}F", number.value),
            Item::Double(number) => format!("{:?}D", number.value),
            Item::String(string) => self.quoted(string.string)?,
            Item::Utf8(_) => self.quoted(Index::new(index)?)?,
            Item::Class(_) => format!("class {}", self.class(Index::new(index)?)?),
            Item::Module(module) => self.text(module.name)?,
            Item::Package(package) => self.text(package.name)?.replace('/', "."),
            Item::NameAndType(_) => self.name_and_type(Index::new(index)?)?,
            Item::FieldRef(field) => self.member(field.class, field.name_and_type)?,
            Item::MethodRef(method) => self.member(method.class, method.name_and_type)?,
            Item::InterfaceMethodRef(method) => self.member(method.class, method.name_and_type)?,
            Item::MethodType(method_type) => self.java_type(method_type.descriptor)?,
            Item::MethodHandle(handle) => {
                format!("{:?} {}", handle.kind, self.nested_constant(handle.reference.as_u16(), depth + 1)?)
            }
            Item::Dynamic(site) => self.dynamic(site.name_and_type, site.bootstrap_method_attr, depth)?,
            Item::InvokeDynamic(site) => self.dynamic(site.name_and_type, site.bootstrap_method_attr, depth)?,
        })
    }

    fn name_and_type(&self, index: Index<NameAndType<'a>>) -> Result<String> {
        let entry = self.constants.get(index)?;
        Ok(self.text(entry.name)? + &self.descriptor(entry.descriptor)?)
    }

    fn dynamic(&self, site: Index<NameAndType<'a>>, bootstrap: u16, depth: usize) -> Result<String> {
        let method = self.bootstrap_methods.get(usize::from(bootstrap)).ok_or("a bootstrap method is missing")?;
        let mut arguments = Vec::new();
        for argument in method.arguments() {
            arguments.push(self.nested_constant(argument?.as_u16(), depth + 1)?);
        }
        let mut factory = self.nested_constant(method.method_ref().as_u16(), depth + 1)?;
        // The JDK's factories have long descriptors and no overloads.
        if let Some(name) = factory.strip_prefix("InvokeStatic java.lang.").and_then(|rest| rest.split('(').next()) {
            factory = name.to_owned();
        }
        Ok(format!("{} [{}] by {factory}", self.name_and_type(site)?, arguments.join(", ")))
    }
}
