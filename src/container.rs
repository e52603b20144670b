//! The frame of every binary file: magic, a little-endian version, the body, and a CRC-32.

/// A kind of binary file.
pub struct Container {
    /// The bytes that it starts with.
    pub magic: &'static [u8],
    /// The version that is written. Every earlier one, from 1 up, is read too.
    pub version: u32,
}

/// Why bytes are not a whole file of the kind that was wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Damage {
    /// They are some other kind of file.
    Magic,
    /// They have a version that this release does not know.
    Version(u32),
    /// They end before the checksum.
    CutShort,
}

/// A file's contents, not yet checked against its checksum.
pub struct Opened<'a> {
    /// The version that it was written in.
    pub version: u32,
    /// What stands between the version and the checksum.
    pub body: &'a [u8],
    /// Whether the checksum is right.
    pub is_intact: bool,
}

impl Container {
    /// The file that holds `body`.
    #[cfg(feature = "unstable")]
    pub fn seal(&self, body: &[u8]) -> Vec<u8> {
        let mut bytes = [self.magic, &self.version.to_le_bytes(), body].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Takes a file apart.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<Opened<'a>, Damage> {
        let rest = bytes.strip_prefix(self.magic).ok_or(Damage::Magic)?;
        let (&version, rest) = rest.split_first_chunk().ok_or(Damage::CutShort)?;
        let version = u32::from_le_bytes(version);
        if !(1..=self.version).contains(&version) {
            return Err(Damage::Version(version));
        }
        let (body, &checksum) = rest.split_last_chunk().ok_or(Damage::CutShort)?;
        let is_intact = crc32fast::hash(&bytes[..bytes.len() - 4]) == u32::from_le_bytes(checksum);
        Ok(Opened { version, body, is_intact })
    }
}
