use crate::Depth;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Asc,
    Dds,
    Exr,
    Hdr,
    Hgt,
    Jpeg,
    Png,
    /// PGM and PPM.
    Pnm,
    Psd,
    Raw,
    Sgi,
    Tga,
    Tiff,
}

impl Format {
    pub const ALL: [Self; 13] = {
        use Format::*;
        [Png, Raw, Exr, Tiff, Pnm, Hdr, Tga, Jpeg, Dds, Psd, Sgi, Hgt, Asc]
    };

    pub fn name(self) -> &'static str {
        match self {
            Self::Asc => "ESRI ASCII grid",
            Self::Dds => "DDS",
            Self::Exr => "EXR",
            Self::Hdr => "Radiance HDR",
            Self::Hgt => "SRTM",
            Self::Jpeg => "JPEG",
            Self::Png => "PNG",
            Self::Pnm => "PGM/PPM",
            Self::Psd => "PSD",
            Self::Raw => "RAW",
            Self::Sgi => "SGI",
            Self::Tga => "TGA",
            Self::Tiff => "TIFF",
        }
    }

    /// In lower case, without the dot, the usual one first.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Asc => &["asc"],
            Self::Dds => &["dds"],
            Self::Exr => &["exr"],
            Self::Hdr => &["hdr"],
            Self::Hgt => &["hgt"],
            Self::Jpeg => &["jpg", "jpeg"],
            Self::Png => &["png"],
            Self::Pnm => &["pgm", "ppm", "pnm"],
            Self::Psd => &["psd", "psb"],
            Self::Raw => &["raw", "r8", "r16", "r32", "f32"],
            Self::Sgi => &["sgi", "rgb", "rgba", "bw"],
            Self::Tga => &["tga"],
            Self::Tiff => &["tif", "tiff"],
        }
    }

    /// The format that a file's extension stands for, in any letter case.
    pub fn from_file_name(file_name: &str) -> Option<Self> {
        let extension = extension(file_name);
        Self::ALL.into_iter().find(|format| format.extensions().contains(&extension.as_str()))
    }

    /// The depths at which [`crate::write`] writes this format; none if it is only read.
    pub fn written_depths(self) -> &'static [Depth] {
        match self {
            Self::Png | Self::Psd => &[Depth::U8, Depth::U16],
            Self::Raw | Self::Dds => &[Depth::U8, Depth::U16, Depth::F32],
            Self::Exr => &[Depth::F32],
            Self::Tga | Self::Jpeg => &[Depth::U8],
            _ => &[],
        }
    }

    /// The numbers of channels with which [`crate::write`] writes this format.
    pub fn written_channels(self) -> &'static [usize] {
        match self {
            Self::Png => &[1, 2, 3, 4],
            Self::Exr | Self::Tga | Self::Dds | Self::Psd => &[1, 3, 4],
            Self::Jpeg => &[1, 3],
            Self::Raw => &[1],
            _ => &[],
        }
    }
}

pub(crate) fn extension(file_name: &str) -> String {
    file_name.rsplit_once('.').map_or_else(String::new, |(_, extension)| extension.to_ascii_lowercase())
}
