//! The trained file. `docs/templates.md` describes the format.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use super::Templates;
use super::features::WEIGHTS;
use super::form::{Form, Template};
use super::model::Model;
use super::phrases::Phrases;
use super::retrieval::{self, Traits};
use super::sketch::Sketches;
use crate::text::READER_VERSION;

const MAGIC: &str = "showwork templates ";
const FORMAT_VERSION: u32 = 1;
/// Alignment weights are stored as whole multiples of this.
const WEIGHT_STEP: f32 = 1.0 / 256.0;
const MAX_UNPACKED_BYTES: u64 = 1 << 29;
const DAMAGED: &str = "the file is damaged or incomplete";

#[derive(Serialize, Deserialize)]
struct Stored {
    forms: Vec<Form>,
    phrases: Phrases,
    sketches: Sketches,
    retrieval: retrieval::Weights,
    alignment: Vec<i16>,
}

impl Stored {
    fn new(Model { templates, phrases, sketches, retrieval, alignment, .. }: Model) -> Self {
        let alignment = alignment.iter().map(|weight| (weight / WEIGHT_STEP).round() as i16).collect();
        Self {
            forms: templates.into_iter().map(|template| template.form).collect(),
            phrases,
            sketches,
            retrieval,
            alignment,
        }
    }

    fn model(self) -> Option<Model> {
        let Self { forms, phrases, sketches, retrieval, alignment } = self;
        let templates: Vec<Template> = forms.into_iter().map(Template::new).collect::<Option<_>>()?;
        let is_sound =
            sketches.is_sound(templates.len()) && retrieval.is_sound(sketches.examples.len(), templates.len());
        (is_sound && alignment.len() == WEIGHTS).then(|| Model {
            traits: Traits::new(&templates),
            templates,
            phrases,
            sketches,
            retrieval,
            alignment: alignment.into_iter().map(|steps| f32::from(steps) * WEIGHT_STEP).collect(),
            without: Default::default(),
        })
    }
}

impl Templates {
    pub fn into_bytes(self) -> std::io::Result<Vec<u8>> {
        let content = (READER_VERSION, self.0.map(|model| model.map(Stored::new)));
        let mut packer = GzEncoder::new(format!("{MAGIC}{FORMAT_VERSION}\n").into_bytes(), Compression::best());
        packer.write_all(&postcard::to_stdvec(&content).map_err(std::io::Error::other)?)?;
        packer.finish()
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let rest = bytes.strip_prefix(MAGIC.as_bytes()).ok_or("it is not a file from `showwork templates train`")?;
        let (version, packed) = rest.split_at(rest.iter().position(|byte| *byte == b'\n').ok_or(DAMAGED)?);
        match str::from_utf8(version).ok().and_then(|version| version.parse().ok()) {
            Some(1..=FORMAT_VERSION) => {}
            None | Some(0) => return Err(DAMAGED.into()),
            Some(newer) => {
                return Err(format!(
                    "format version {newer} is newer than this release reads ({FORMAT_VERSION}); upgrade showwork"
                ));
            }
        }
        let mut content = Vec::new();
        GzDecoder::new(&packed[1..]).take(MAX_UNPACKED_BYTES).read_to_end(&mut content).map_err(|_| DAMAGED)?;
        let (reader, stored): (u32, [Option<Stored>; 2]) = postcard::from_bytes(&content).map_err(|_| DAMAGED)?;
        if reader > READER_VERSION {
            return Err(format!(
                "it was trained with reader version {reader}, newer than this release's; upgrade showwork"
            ));
        }
        let [zh, en] = stored.map(|stored| stored.map(|stored| stored.model().ok_or(DAMAGED)).transpose());
        Ok(Self([zh?, en?]))
    }
}
