//! The maps of the Tiled editor, as XML (`.tmx`) or JSON (`.tmj`). A tile's number is its cell.

use std::io::Read;

use flate2::read::{GzDecoder, ZlibDecoder};
use quick_xml::events::{BytesStart, Event};
use repop_core::ReadError;
use repop_core::level::{Game, MAX_LEVELS, MAX_SIDE};
use repop_core::text::{self, excerpt};
use serde::Deserialize;
use serde::de::IgnoredAny;
use smol_str::ToSmolStr;

use super::table::{Block, Table, check_json_size, check_size};

/// The top four bits of a tile say how it is flipped.
const TILE_BITS: u32 = u32::MAX >> 4;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Map {
    staggeraxis: String,
    staggerindex: String,
    infinite: bool,
    properties: Option<IgnoredAny>,
    layers: Vec<Layer>,
}

#[derive(Default, Deserialize)]
struct Layer {
    #[serde(rename = "type")]
    kind: String,
    #[serde(default)]
    name: String,
    #[serde(default)]
    width: usize,
    #[serde(default)]
    height: usize,
    compression: Option<String>,
    data: Option<Data>,
    /// The layers in a group.
    #[serde(default)]
    layers: Vec<Layer>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Data {
    Tiles(Vec<u32>),
    Base64(String),
}

pub(crate) fn recognises(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Marks {
        orientation: String,
        #[serde(rename = "layers")]
        _layers: Vec<IgnoredAny>,
    }
    let is_tiled = |marks: Marks| {
        ["orthogonal", "isometric", "staggered", "hexagonal"].contains(&&*marks.orientation)
    };
    let opening = text::opening(text.trim_start(), 1024);
    (opening.starts_with('<') && opening.contains("<map "))
        || (opening.starts_with('{') && serde_json::from_str(text).is_ok_and(is_tiled))
}

/// A block for each layer of tiles, and the game that the map's grid is for.
pub(crate) fn read(text: &str) -> Result<(Table, Game), ReadError> {
    check_json_size(text)?;
    let map = match text.trim_start().starts_with('<') {
        true => from_xml(text),
        false => serde_json::from_str(text).map_err(Into::into),
    };
    let map = map.map_err(|cause| ReadError::new(format!("it is a damaged Tiled map: {cause}")))?;
    let game = match map.staggeraxis.as_str() {
        _ if map.infinite => {
            Err(ReadError::new("it is an infinite map: turn Infinite off in Tiled"))
        }
        "" => Ok(Game::SameGame),
        "y" => Ok(Game::Bubble),
        _ => Err(ReadError::new("its columns are staggered: bubbles need the stagger axis Y")),
    }?;
    let indent = map.staggerindex.parse().ok();
    let (mut layers, mut blocks, mut warnings, mut cells) = (map.layers, Vec::new(), Vec::new(), 0);
    warnings.extend(map.properties.map(|_| "the map's properties were left out".to_owned()));
    layers.reverse();
    while let Some(mut layer) = layers.pop().filter(|_| blocks.len() <= MAX_LEVELS) {
        let place = format!("the layer \"{}\"", excerpt(&layer.name));
        layers.extend(layer.layers.drain(..).rev());
        if layer.kind == "tilelayer" {
            let mut block = layer.block().map_err(|cause| cause.within(place))?;
            cells += layer.width * layer.height;
            check_size(cells)?;
            (block.title, block.indent) = (layer.name, indent);
            blocks.push(block);
        } else if layer.kind != "group" {
            warnings.push(format!("{place} was left out: it holds no tiles"));
        }
    }
    match &mut blocks[..] {
        [] => return Err(ReadError::new("it is a Tiled map with no layer of tiles")),
        [only] => only.title.clear(),
        _ => warnings.push("each layer of tiles was taken for a level".to_owned()),
    }
    Ok((Table::new(String::new(), blocks, warnings)?, game))
}

impl Layer {
    fn block(&self) -> Result<Block, ReadError> {
        let (width, height) = (self.width, self.height);
        if ![width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(ReadError::new(format!(
                "it is {width} by {height}, and a board is 1 to {MAX_SIDE} cells each way"
            )));
        }
        let tiles = match &self.data {
            Some(Data::Tiles(tiles)) => tiles.clone(),
            Some(Data::Base64(text)) => self.unpack(text)?,
            None => Vec::new(),
        };
        if tiles.len() != width * height {
            return Err(ReadError::new(format!("its tiles do not make {width} by {height}")));
        }
        let row = |row: &[u32]| row.iter().map(|tile| (tile & TILE_BITS).to_smolstr()).collect();
        Ok(Block::of(tiles.chunks(width).map(row)))
    }

    fn unpack(&self, text: &str) -> Result<Vec<u32>, ReadError> {
        let packed = data_encoding::BASE64_MIME_PERMISSIVE
            .decode(text.trim().as_bytes())
            .map_err(ReadError::new)?;
        let reader: Box<dyn Read> = match self.compression.as_deref().unwrap_or_default() {
            "" => Box::new(&packed[..]),
            "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
            "gzip" => Box::new(GzDecoder::new(&packed[..])),
            other => {
                return Err(ReadError::new(format!(
                    "it is compressed with {other}: set Tile Layer Format to CSV in Tiled"
                )));
            }
        };
        // One tile too many shows that there are too many, however far they would inflate.
        let (mut bytes, most) = (Vec::new(), size_of::<u32>() * (self.width * self.height + 1));
        reader.take(most as u64).read_to_end(&mut bytes).map_err(ReadError::new)?;
        Ok(bytes.as_chunks().0.iter().map(|&tile| u32::from_le_bytes(tile)).collect())
    }
}

/// Reads the XML as a stream, so that no tree is built of a huge file. Groups are flattened.
fn from_xml(text: &str) -> Result<Map, Box<dyn std::error::Error>> {
    let (mut reader, mut map) = (quick_xml::Reader::from_str(text), Map::default());
    loop {
        let tag = match reader.read_event()? {
            Event::Eof => return Ok(map),
            // A tileset has layers and tiles of its own.
            Event::Start(tag) if tag.name().as_ref() == b"tileset" => {
                reader.read_to_end(tag.name())?;
                continue;
            }
            Event::Start(tag) | Event::Empty(tag) => tag,
            _ => continue,
        };
        let get = |key| attribute(&tag, key).unwrap_or_default();
        let (is_full, name) = (map.layers.len() > MAX_LEVELS, get("name"));
        match (tag.name().as_ref(), map.layers.last_mut()) {
            _ if is_full => return Err("it has over 1,000 layers".into()),
            (b"map", _) => {
                (map.staggeraxis, map.staggerindex) = (get("staggeraxis"), get("staggerindex"));
                map.infinite = get("infinite") == "1";
            }
            (b"properties", None) => map.properties = Some(IgnoredAny),
            (b"layer", _) => {
                let (width, height) = (get("width").parse()?, get("height").parse()?);
                map.layers.push(Layer {
                    kind: "tilelayer".into(),
                    name,
                    width,
                    height,
                    ..Layer::default()
                });
            }
            (b"objectgroup" | b"imagelayer", _) => {
                map.layers.push(Layer { name, ..Layer::default() })
            }
            (b"data", Some(layer)) if !map.infinite => {
                layer.compression = attribute(&tag, "compression");
                let mut content = || {
                    reader.read_text(tag.name()).map(|it| String::from_utf8_lossy(&it).into_owned())
                };
                layer.data = Some(match get("encoding").as_str() {
                    "csv" => Data::Tiles(
                        text::words(&content()?).map(str::parse).collect::<Result<_, _>>()?,
                    ),
                    "base64" => Data::Base64(content()?),
                    _ => Data::Tiles(Vec::new()),
                });
            }
            (b"tile", Some(Layer { data: Some(Data::Tiles(tiles)), .. })) => {
                tiles.push(attribute(&tag, "gid").map_or(Ok(0), |tile| tile.parse())?);
            }
            _ => {}
        }
    }
}

fn attribute(tag: &BytesStart, key: &str) -> Option<String> {
    let value = tag.try_get_attribute(key).ok()??;
    Some(value.normalized_value(quick_xml::XmlVersion::Implicit1_0).ok()?.into_owned())
}
