/// What a file may not say for itself. `None` has it worked out. Errors name these fields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hints {
    /// A raw file's width and height in samples.
    pub raw_size: Option<[u32; 2]>,
    pub raw_format: Option<RawFormat>,
    /// A raw file's.
    pub byte_order: Option<ByteOrder>,
    /// The one channel of an EXR to read, or the layer whose channels to read.
    pub channel_name: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RawFormat {
    U8,
    U16,
    /// Never guessed.
    I16,
    F32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ByteOrder {
    Little,
    Big,
}
