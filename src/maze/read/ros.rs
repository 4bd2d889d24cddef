//! A map of ROS: a YAML file that names a picture, and says how to read its shades and where it lies.
//!
//! As in nav2's map server, a pixel's occupancy is its darkness, from 0 to 1. Only a pixel below `free_thresh` is open.
//! One that is occupied, unknown or transparent is a wall.

use std::io::Cursor;
use std::path::PathBuf;

use serde::Deserialize;

use super::ReadOptions;
use super::marked::MarkedGrid;
use crate::base::error::{Error, error};
use crate::base::geometry::Size;
use crate::base::message::message;
use crate::base::text::excerpt;
use crate::input::read_text;
use crate::maze::grid::{Grid, check_size};
use crate::maze::{Map, World};

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Mode {
    #[default]
    #[serde(alias = "Trinary", alias = "TRINARY")]
    Trinary,
    #[serde(alias = "Scale", alias = "SCALE")]
    Scale,
    /// A pixel's value is its occupancy in per cent, and any above 100 is unknown.
    #[serde(alias = "Raw", alias = "RAW")]
    Raw,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Switch {
    Number(u8),
    Word(bool),
}

#[derive(Deserialize)]
struct Description {
    image: PathBuf,
    resolution: f64,
    origin: [f64; 3],
    negate: Switch,
    occupied_thresh: f64,
    free_thresh: f64,
    #[serde(default)]
    mode: Mode,
}

fn describe(text: &str) -> Result<Description, Error> {
    let refused = |cause: &str| error!(UnknownToken, "maze.ros-description", cause = cause);
    let description: Description =
        serde_yaml_ng::from_str(text).map_err(|error| refused(&error.to_string()))?;
    let Description { resolution, origin, free_thresh, occupied_thresh, .. } = description;
    if !(resolution.is_normal() && resolution > 0.0 && origin.iter().all(|number| number.is_finite())) {
        return Err(error!(UnknownToken, "maze.ros-frame"));
    } else if !(0.0 <= free_thresh && free_thresh <= occupied_thresh && occupied_thresh <= 1.0) {
        return Err(error!(
            UnknownToken,
            "maze.ros-thresholds",
            free = free_thresh,
            occupied = occupied_thresh
        ));
    }
    Ok(description)
}

pub(super) fn picture(bytes: &[u8]) -> Option<PathBuf> {
    Some(describe(&read_text(bytes).ok()?).ok()?.image)
}

impl Description {
    /// `None` where the pixel says nothing.
    fn occupancy(&self, [red, green, blue, opacity]: [u8; 4]) -> Option<f64> {
        let value = (f64::from(red) + f64::from(green) + f64::from(blue)) / 3.0;
        match self.mode {
            _ if opacity < u8::MAX => None,
            Mode::Raw => Some(value / 100.0).filter(|&occupancy| occupancy <= 1.0),
            _ if matches!(self.negate, Switch::Number(0) | Switch::Word(false)) => Some(1.0 - value / 255.0),
            _ => Some(value / 255.0),
        }
    }
}

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<MarkedGrid, Error> {
    let description = describe(text)?;
    let ReadOptions { wall, legend, labels, rooms, corners, .. } = options;
    if wall.is_some() || legend.is_some() || labels.is_some() || corners.is_some() || *rooms == Some(true) {
        return Err(error!(BadOption, "maze.ros-other-options"));
    }
    let name = excerpt(&description.image.to_string_lossy());
    let content = options
        .named_file
        .as_deref()
        .ok_or_else(|| error!(Unsupported, "maze.ros-needs-file", name = name))?;
    let damaged = |cause: &dyn ToString| {
        error!(UnknownToken, "maze.ros-picture", name = name, cause = cause.to_string())
    };
    let open = || {
        image::ImageReader::new(Cursor::new(content)).with_guessed_format().map_err(|cause| damaged(&cause))
    };
    let (width, height) = open()?.into_dimensions().map_err(|cause| damaged(&cause))?;
    let size = Size::new(width as usize, height as usize);
    check_size(size)?;
    let picture = open()?.decode().map_err(|cause| damaged(&cause))?;

    let mut unknown = 0usize;
    let grid = Grid::build(size, |y, row| {
        let pixels = picture.crop_imm(0, y as u32, width, 1).into_rgba8();
        for (cost, pixel) in row.iter_mut().zip(pixels.pixels()) {
            let occupancy = description.occupancy(pixel.0);
            let is_free = occupancy.is_some_and(|occupancy| occupancy < description.free_thresh);
            *cost = is_free.into();
            unknown += usize::from(
                !is_free && occupancy.is_none_or(|occupancy| occupancy <= description.occupied_thresh),
            );
        }
        Ok(())
    })?;
    let world = World { size, resolution: description.resolution, origin: description.origin };
    let map = Map { world: Some(world).filter(|_| options.world), ..Map::of(grid) };
    let mut notes = Vec::from_iter((unknown > 0).then(|| message!("maze.ros-unknown", count = unknown)));
    notes.extend((!options.world).then(|| message!("maze.ros-pixels", resolution = world.resolution)));
    Ok(MarkedGrid::new(map, Default::default(), notes))
}
