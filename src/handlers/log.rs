//! `@Slf4j` and the other logger annotations add a field before the written ones.
//!
//! ```text
//! @Slf4j              class Job {
//! class Job {}            private static final Logger log = LoggerFactory.getLogger(Job.class);
//!                     }
//! ```

use super::shared::arguments::{Handled, access, misuse};
use super::shared::context::Context;
use crate::java::model::{Annotation, ClassId, ClassKind, Code, Field, Flags, TypeName, TypeRef, code, comma_list};
use crate::lombok::{LOGGERS, LogArgument, LogDeclaration, Quirk, keys};

pub fn on_class(context: &mut Context, class: ClassId, annotation: &Annotation) -> Handled {
    let config = &context.config;
    let built_in = LOGGERS.iter().find(|&&(logger, _)| annotation.is(logger)).map(|&(_, declaration)| declaration);
    let Some(declaration) = built_in.or(config.text(keys::CUSTOM_LOG)).and_then(LogDeclaration::parse) else {
        return Err(misuse(annotation, "is not configured", "set `lombok.log.custom.declaration` in lombok.config"));
    };
    let is_static = config.flag(keys::LOG_FIELD_IS_STATIC).unwrap_or(true);
    let kinds = [ClassKind::Class, ClassKind::Enum, ClassKind::Record];
    context.require_kind(class, &kinds, annotation)?;
    let name = config.text(keys::LOG_FIELD_NAME).unwrap_or("log");
    if context[class].fields.position(name).is_some() {
        return Ok(());
    }
    if is_static {
        context.require_static_members(class, annotation)?;
    } else if context[class].kind == ClassKind::Record {
        return Err(misuse(
            annotation,
            "needs a static field in a record",
            "remove `lombok.log.fieldIsStatic = false`",
        ));
    }
    let topic = annotation.value("topic").filter(|topic| topic.as_str().is_none_or(|text| !text.trim().is_empty()));
    let constant_topic = topic.filter(|topic| topic.as_str().is_none());
    if let Some(topic) = constant_topic
        && !context.has(Quirk::TakesConstantTopics)
    {
        return Err(context.older_lombok(topic.span, "misreads a topic that is no string literal"));
    }
    let Some(arguments) = declaration.arguments(topic.is_some()) else {
        let cause = if topic.is_some() { "takes no topic" } else { "needs a topic" };
        return Err(misuse(annotation, cause, "make it agree with `lombok.log.custom.declaration`"));
    };
    let Some(access) = access(annotation, "access", Flags::PRIVATE) else { return Ok(()) };
    let class_name = &context[class].name;
    let arguments = comma_list(arguments.iter().map(|argument| match (argument, topic) {
        (LogArgument::Type, _) => code!("{class_name}.class", class_name),
        (LogArgument::Name, _) => code!("{class_name}.class.getName()", class_name),
        (LogArgument::Topic, Some(topic)) => Code::copied(topic.span),
        _ => "null".into(),
    }));
    let field = Field::new(
        access | Flags::STATIC.when(is_static) | Flags::FINAL,
        TypeRef::named(TypeName::new(declaration.logger_type)),
        name,
    );
    let logger = context.add_field(
        class,
        field.initialized(code!(
            "{factory}.{method}({arguments})",
            factory = TypeName::new(declaration.factory_type),
            method = declaration.method,
            arguments
        )),
    );
    context.blueprints.loggers.push(logger);
    Ok(())
}
