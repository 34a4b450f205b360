//! An input's values as serde sees them.

use serde::de::value::{Error, MapDeserializer, SeqDeserializer};
use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error as _, IntoDeserializer, VariantAccess, Visitor,
};
use serde::forward_to_deserialize_any;
use serde_json::Value;

use super::Values;
use super::part::{Name, Part, Source};
use crate::input::model::{Place, ROOT, VarId};

type Names = &'static [&'static str];

impl<'de> Deserializer<'de> for &Values<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.visit_fields(&self.names(), visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.visit_fields(fields, visitor)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option
        unit unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

impl Values<'_> {
    /// Leaves out the fields that the description lacks, which may have defaults.
    fn visit_fields<'de, V: Visitor<'de>>(
        &self,
        fields: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let source = |field: &str| match self.model.arguments {
            Some(_) => self.named(field).ok(),
            None => self.field(ROOT, field).map(Source::Names),
        };
        let sources = Vec::from_iter(fields.iter().filter_map(|&it| Some((it, source(it)?))));
        let parts = sources.iter().map(|(field, source)| (*field, source.part(self)));
        visitor.visit_map(MapDeserializer::new(parts))
    }

    /// A row's values by the fields' names if it has them all, and else in order.
    fn visit_record<'de, V: Visitor<'de>>(
        &self,
        place: Place,
        names: &[Name],
        fields: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let named =
            Option::<Vec<_>>::from_iter(fields.iter().map(|it| self.field(place.scope, it)));
        match named.filter(|it| !it.is_empty()) {
            Some(named) => visit_all(named.iter().map(|it| self.part(place, it)), visitor),
            None => visit_all(names.chunks(1).map(|it| self.part(place, it)), visitor),
        }
    }
}

fn visit_all<'a, 'de, V: Visitor<'de>>(
    parts: impl Iterator<Item = Part<'a>>,
    visitor: V,
) -> Result<V::Value, Error> {
    SeqDeserializer::new(parts).deserialize_any(visitor)
}

fn is_named_alike(variant: &str, mark: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|it| !matches!(it, ' ' | '_')).map(|it| it.to_ascii_lowercase())
    }
    letters(variant).eq(letters(mark))
}

impl<'de> IntoDeserializer<'de, Error> for Part<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Part<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self {
            Self::Missing => visitor.visit_unit(),
            Self::Integer(value) => visitor.visit_i64(value),
            Self::Real(value) => visitor.visit_f64(value),
            Self::Character(character) => visitor.visit_char(character),
            Self::Text(text) => visitor.visit_string(text),
            Self::Rows(values, scope, rows, names) => {
                visit_all(rows.map(|row| values.part(Place { scope, row }, names)), visitor)
            }
            Self::Record(values, place, names) => values.visit_record(place, names, &[], visitor),
            Self::Form(values, place, selector) => {
                let mark = values.mark(selector, Form::new(values, place, selector).place.scope);
                let is_number = |&form| values.mark(selector, form).parse::<i64>().is_ok();
                match mark.parse() {
                    Ok(number) if values.forms(selector).iter().all(is_number) => {
                        visitor.visit_i64(number)
                    }
                    _ => visitor.visit_string(mark),
                }
            }
            Self::Json(Value::Array(items)) => visit_all(items.iter().map(Part::of_json), visitor),
            Self::Json(json) => json.clone().deserialize_any(visitor).map_err(Error::custom),
        }
    }

    fn deserialize_u8<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match &self {
            &Self::Character(character) if character.is_ascii() => {
                visitor.visit_u8(character as u8)
            }
            Self::Text(text) if text.len() == 1 => visitor.visit_u8(text.as_bytes()[0]),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match &self {
            Self::Text(text) => visit_all(text.chars().map(Part::Character), visitor),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if let Self::Missing = self { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self {
            Self::Record(values, place, names) => {
                values.visit_record(place, names, fields, visitor)
            }
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: Names,
        visitor: V,
    ) -> Result<V::Value, Error> {
        let named = |mark: &str| {
            let exact = variants.iter().find(|it| **it == mark);
            exact.or_else(|| variants.iter().find(|it| is_named_alike(it, mark))).copied()
        };
        let word = match self {
            Self::Form(values, place, selector) => {
                let (form, forms) = (Form::new(values, place, selector), values.forms(selector));
                let mark = |form| values.mark(selector, form);
                let in_order = || {
                    let is_unnamed = forms.iter().all(|&it| named(&mark(it)).is_none());
                    let at = forms.iter().position(|&it| it == form.place.scope)?;
                    (is_unnamed && variants.len() == forms.len()).then(|| variants[at])
                };
                let own = mark(form.place.scope);
                let variant = named(&own).or_else(in_order);
                let variant = variant.ok_or_else(|| Error::unknown_variant(&own, variants))?;
                return visitor.visit_enum(Variant(variant, form));
            }
            Self::Text(word) => word,
            Self::Character(character) => character.into(),
            Self::Integer(number) => number.to_string(),
            other => return other.deserialize_any(visitor),
        };
        visitor.visit_enum(named(&word).unwrap_or(&word).into_deserializer())
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit
        unit_struct tuple tuple_struct map identifier ignored_any
    }
}

/// The row of the form that a query has.
struct Form<'a> {
    values: &'a Values<'a>,
    place: Place,
}

impl<'a> Form<'a> {
    fn new(values: &'a Values, query: Place, selector: VarId) -> Self {
        let scope = values.forms(selector)[values.table.columns[selector][query.row] as usize];
        Self { values, place: Place { scope, row: values.table.run(scope, query.row).start } }
    }

    fn names(&self) -> Vec<Name> {
        let (values, scope) = (self.values, self.place.scope);
        values.names_in(scope).iter().filter_map(|it| values.name(scope, it, str::eq)).collect()
    }
}

struct Variant<'a>(&'static str, Form<'a>);

impl<'de, 'a> EnumAccess<'de> for Variant<'a> {
    type Error = Error;
    type Variant = Form<'a>;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Form<'a>), Error> {
        Ok((seed.deserialize(IntoDeserializer::<Error>::into_deserializer(self.0))?, self.1))
    }
}

impl<'de> VariantAccess<'de> for Form<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self.values.part(self.place, &self.names()))
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.struct_variant(&[], visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: Names, visitor: V) -> Result<V::Value, Error> {
        self.values.visit_record(self.place, &self.names(), fields, visitor)
    }
}
