//! A picture's file into pixels.

use std::fmt::Display;
use std::io::Cursor;
use std::ops::Range;

use super::exif::Orientation;
use crate::base::error::{Error, error};
use crate::base::geometry::Size;

const MAX_SIDE: usize = 16_384;
const MAX_DECODED_BYTES: usize = 520 << 20;

/// Red, green and blue.
pub(crate) type Colour = [u8; 3];

/// How light a colour is, from 0 to 255.
#[inline(always)]
pub(crate) fn tone([red, green, blue]: Colour) -> u8 {
    ((u16::from(red) + u16::from(green) + u16::from(blue)) / 3) as u8
}

/// The greatest difference in any one channel.
#[inline(always)]
pub(crate) fn difference(first: Colour, second: Colour) -> u8 {
    first[0].abs_diff(second[0]).max(first[1].abs_diff(second[1])).max(first[2].abs_diff(second[2]))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FileKind {
    Png,
    Jpeg,
    Gif,
    Bmp,
    WebP,
    /// A kind that phones and scanners save, and that is recognised only to be refused by this name.
    Unread(&'static str),
    /// PBM, PGM or PPM.
    Netpbm,
}

impl FileKind {
    /// Looks past the first letters, since a text maze can begin with `BM` or `P2` too.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Png),
            [0xff, 0xd8, 0xff, ..] => Some(Self::Jpeg),
            [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Some(Self::Gif),
            [b'B', b'M', _, _, _, _, _, _, _, _, _, _, _, _, 12..=124, 0, 0, 0, ..] => Some(Self::Bmp),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some(Self::WebP),
            [b'I', b'I', b'*', 0, _, _, _, _, ..] | [b'M', b'M', 0, b'*', _, _, _, _, ..] => {
                Some(Self::Unread("TIFF"))
            }
            [0, 0, _, _, b'f', b't', b'y', b'p', brand @ ..] => match brand {
                [b'a', b'v', b'i', ..] => Some(Self::Unread("AVIF")),
                [b'h', b'e', b'i' | b'v', ..] | [b'm', b'i', b'f', b'1', ..] => Some(Self::Unread("HEIC")),
                _ => None,
            },
            [b'P', b'1'..=b'6', b' ' | b'\t' | b'\r' | b'\n', rest @ ..] => {
                has_netpbm_size(rest).then_some(Self::Netpbm)
            }
            _ => None,
        }
    }
}

/// Whether a width and a height come next, after any comments.
fn has_netpbm_size(header: &[u8]) -> bool {
    let lines = header.split(|&byte| byte == b'\n').filter(|line| !line.starts_with(b"#"));
    let words = lines.flat_map(|line| line.split(u8::is_ascii_whitespace)).filter(|word| !word.is_empty());
    words.take(2).filter(|word| word[0] != b'0' && word.iter().all(u8::is_ascii_digit)).count() == 2
}

/// Opaque pixels in reading order.
pub(crate) struct Raster {
    pub size: Size,
    /// 1 for grey, 3 for colour.
    pub channels: usize,
    pub samples: Vec<u8>,
    /// For each row, the columns between its transparent ends. Empty if the file has no transparency.
    pub opaque: Vec<Range<usize>>,
    /// Whether a viewer would show exactly these pixels for the file: the picture was neither rotated nor composited
    /// on black.
    pub is_as_stored: bool,
}

fn damaged(cause: impl Display) -> Error {
    error!(UnknownToken, "picture.damaged", cause = cause)
}

fn check_size(size: Size) -> Result<(), Error> {
    if size.width.max(size.height) > MAX_SIDE {
        Err(error!(TooLarge, "picture.too-wide", size = size, most = MAX_SIDE))
    } else if size.cells() == 0 {
        Err(error!(EmptyInput, "input.empty"))
    } else {
        Ok(())
    }
}

fn check_decoded_bytes(size: Size, bytes: Option<usize>) -> Result<usize, Error> {
    let too_large = || error!(TooLarge, "picture.too-large", size = size, most = MAX_DECODED_BYTES >> 20);
    bytes.filter(|&bytes| bytes <= MAX_DECODED_BYTES).ok_or_else(too_large)
}

/// `length` copies of a value, or a refusal that names the picture's size.
pub(crate) fn filled<T: Clone>(length: usize, value: T, size: Size) -> Result<Vec<T>, Error> {
    let mut items = Vec::new();
    items.try_reserve_exact(length).map_err(|_| error!(TooLarge, "picture.no-memory", size = size))?;
    items.resize(length, value);
    Ok(items)
}

/// The size that a picture's header gives, if it has one that can be read.
pub fn picture_size(bytes: &[u8]) -> Option<Size> {
    let (width, height) = match FileKind::of(bytes)? {
        FileKind::Png => png::Decoder::new(Cursor::new(bytes)).read_header_info().ok()?.size(),
        #[cfg(feature = "pictures")]
        _ => image::ImageDecoder::dimensions(&open_other(bytes).ok()?),
        #[cfg(not(feature = "pictures"))]
        _ => return None,
    };
    Some(Size::new(width as usize, height as usize))
}

fn decode_png(bytes: &[u8]) -> Result<Raster, Error> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    let size = Size::new(header.width as usize, header.height as usize);
    check_size(size)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut samples = filled(check_decoded_bytes(size, reader.output_buffer_size())?, 0, size)?;
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    // An animation's first frame may be smaller than its header says.
    samples.truncate(frame.buffer_size());
    let size = Size::new(frame.width as usize, frame.height as usize);
    let stored = frame.color_type.samples();
    let is_wide = frame.bit_depth == png::BitDepth::Sixteen;
    let is_stretched = is_wide && narrow(&mut samples, stored, u16::from_be_bytes);
    // The EXIF block may follow the pixels. Damage there leaves the picture whole.
    reader.finish().ok();
    let orientation = reader.info().exif_metadata.as_deref().and_then(Orientation::read);
    let mut raster = Raster::upright(size, stored, samples, orientation.unwrap_or(Orientation::UPRIGHT))?;
    raster.is_as_stored &= !is_stretched;
    Ok(raster)
}

/// Turns 16-bit samples into 8-bit ones. A picture that uses only the bottom of the range, as a mask or a 12-bit
/// sensor does, is stretched to fill it. Returns whether it was.
fn narrow(samples: &mut Vec<u8>, stored: usize, read: fn([u8; 2]) -> u16) -> bool {
    const DIM: u32 = 1 << 14;
    let count = samples.len() / 2;
    let is_opacity = |index: usize| stored.is_multiple_of(2) && index % stored == stored - 1;
    let value = |samples: &[u8], index: usize| u32::from(read([samples[2 * index], samples[2 * index + 1]]));
    let lightest = (0..count).filter(|&index| !is_opacity(index)).map(|index| value(samples, index)).max();
    let white = lightest.filter(|lightest| (1..DIM).contains(lightest));
    for index in 0..count {
        let value = value(samples, index);
        samples[index] =
            white.filter(|_| !is_opacity(index)).map_or(value >> 8, |white| value * 255 / white) as u8;
    }
    samples.truncate(count);
    white.is_some()
}

#[cfg(feature = "pictures")]
fn open_other(bytes: &[u8]) -> Result<impl image::ImageDecoder, Error> {
    let reader = image::ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(damaged)?;
    reader.into_decoder().map_err(damaged)
}

#[cfg(feature = "pictures")]
fn decode_other(bytes: &[u8]) -> Result<Raster, Error> {
    use image::ImageDecoder;
    /// For a decoder's tables, whatever the picture's size.
    const SPARE_BYTES: usize = 1 << 20;

    let mut decoder = open_other(bytes)?;
    let (width, height) = decoder.dimensions();
    let size = Size::new(width as usize, height as usize);
    check_size(size)?;
    let length = check_decoded_bytes(size, decoder.total_bytes().try_into().ok())?;
    // A GIF's frame has a size of its own, which must not outgrow the header's.
    let mut limits = image::Limits::default();
    limits.max_alloc = Some((2 * length + SPARE_BYTES) as u64);
    decoder.set_limits(limits).map_err(damaged)?;
    let orientation = decoder.orientation().map_or(Orientation::UPRIGHT, |turn| Orientation(turn.to_exif()));
    let colour = decoder.color_type();
    let stored = usize::from(colour.channel_count());
    let mut samples = filled(length, 0, size)?;
    decoder.read_image(&mut samples).map_err(damaged)?;
    if usize::from(colour.bytes_per_pixel()) > stored {
        narrow(&mut samples, stored, u16::from_ne_bytes);
    }
    Raster::upright(size, stored, samples, orientation)
}

#[cfg(not(feature = "pictures"))]
fn decode_other(_bytes: &[u8]) -> Result<Raster, Error> {
    Err(error!(Unsupported, "picture.only-png"))
}

/// The background for transparent pixels. It is white, unless everything drawn is nearly white too and would vanish.
fn backdrop(samples: &[u8], channels: usize) -> u8 {
    const NEARLY_WHITE: u8 = 200;
    let pixels = || samples.chunks_exact(channels).map(|pixel| pixel.split_at(channels - 1));
    let mut drawn = 0;
    let mut dim = 0;
    for (colour, _) in pixels().filter(|(_, opacity)| opacity[0] >= 128) {
        drawn += 1;
        dim += usize::from(colour.iter().all(|&sample| sample < NEARLY_WHITE));
    }
    let is_all_light = dim * 50 < drawn;
    let is_mostly_clear = drawn * 3 < pixels().len() * 2;
    if is_all_light && is_mostly_clear { 0 } else { u8::MAX }
}

impl Raster {
    /// Decodes a file, which is refused from its header if it is too large.
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        match FileKind::of(bytes) {
            Some(FileKind::Png) => decode_png(bytes),
            Some(FileKind::Unread(kind)) => Err(error!(Unsupported, "picture.unread-kind", kind = kind)),
            Some(_) => decode_other(bytes),
            None => Err(error!(UnknownToken, "picture.unknown-kind")),
        }
    }

    /// A black picture.
    pub fn blank(size: Size, channels: usize) -> Result<Self, Error> {
        let samples = filled(size.cells() * channels, 0, size)?;
        Ok(Self { size, channels, samples, opaque: Vec::new(), is_as_stored: false })
    }

    /// The picture that stored pixels of one to four samples show.
    fn upright(size: Size, stored: usize, samples: Vec<u8>, orientation: Orientation) -> Result<Self, Error> {
        if orientation == Orientation::UPRIGHT {
            return Ok(Self::flatten(size, stored, samples));
        }
        let mut turned = filled(samples.len(), 0, size)?;
        let size = orientation.apply(&samples, size, stored, &mut turned);
        Ok(Self { is_as_stored: false, ..Self::flatten(size, stored, turned) })
    }

    /// Lays pixels of one to four samples on a backdrop, in place.
    fn flatten(size: Size, stored: usize, mut samples: Vec<u8>) -> Self {
        if !stored.is_multiple_of(2) {
            return Self { size, channels: stored, samples, opaque: Vec::new(), is_as_stored: true };
        }
        let channels = stored - 1;
        let opaque_part = |row: &[u8]| {
            let is_opaque = |pixel: &[u8]| pixel[channels] >= 128;
            let first = row.chunks_exact(stored).position(is_opaque).unwrap_or(0);
            first..row.chunks_exact(stored).rposition(is_opaque).map_or(0, |last| last + 1)
        };
        let opaque = samples.chunks_exact(stored * size.width).map(opaque_part).collect();
        let backdrop = backdrop(&samples, stored);
        for pixel in 0..size.cells() {
            let opacity = u32::from(samples[pixel * stored + channels]);
            let behind = u32::from(backdrop) * (255 - opacity);
            for channel in 0..channels {
                let own = u32::from(samples[pixel * stored + channel]) * opacity;
                samples[pixel * channels + channel] = (own + behind).div_ceil(255) as u8;
            }
        }
        samples.truncate(size.cells() * channels);
        samples.shrink_to_fit();
        Self { size, channels, samples, opaque, is_as_stored: backdrop != 0 }
    }

    #[inline(always)]
    pub fn colour(&self, (x, y): (usize, usize)) -> Colour {
        let first = (y * self.size.width + x) * self.channels;
        match self.channels {
            1 => [self.samples[first]; 3],
            _ => [self.samples[first], self.samples[first + 1], self.samples[first + 2]],
        }
    }

    pub fn row(&self, y: usize) -> impl Iterator<Item = Colour> {
        (0..self.size.width).map(move |x| self.colour((x, y)))
    }
}
