//! What crosses between Rust and C: handles, text, structs and lists.

use std::ffi::{CStr, c_char};

use fliptween_sys as sys;

use crate::error::{Error, Result, check};

/// Owns a handle of any kind.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Handle(pub u32);

impl Handle {
    /// `create` writes the new handle.
    pub fn new(create: impl FnOnce(&mut u32) -> sys::fliptween_status) -> Result<Self> {
        let mut handle = 0;
        check(create(&mut handle))?;
        Ok(Self(handle))
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        // SAFETY: Text that the handle keeps alive is borrowed from its owner, so none is left.
        unsafe { sys::fliptween_release(self.0) };
    }
}

/// Gives `call` the text with a zero byte after it. Names of the usual length need no allocation.
pub(crate) fn with_c_text<T>(text: &str, call: impl FnOnce(*const c_char) -> Result<T>) -> Result<T> {
    if text.contains('\0') {
        return Err(Error::bad_input(format!("the name {text:?} has a zero byte")));
    }
    let mut short = [0; 64];
    if text.len() < short.len() {
        short[..text.len()].copy_from_slice(text.as_bytes());
        call(short.as_ptr().cast())
    } else {
        let long = format!("{text}\0");
        call(long.as_ptr().cast())
    }
}

/// # Safety
/// `text` must come from the library, and last for `'a`.
pub(crate) unsafe fn borrow_text<'a>(text: *const c_char) -> &'a str {
    // SAFETY: The library's text is never null, and ends with a zero byte.
    unsafe { CStr::from_ptr(text) }.to_str().unwrap_or("\u{FFFD}")
}

pub(crate) fn length_of(text: &[u8]) -> Result<u32> {
    text.len().try_into().map_err(|_| Error::bad_input("the text is over 4 GB long".into()))
}

/// Has `call` fill a struct, given its place and its size.
pub(crate) fn read_struct<T: Default>(call: impl FnOnce(*mut T, u32) -> sys::fliptween_status) -> Result<T> {
    let mut value = T::default();
    check(call(&mut value, size_of::<T>() as u32))?;
    Ok(value)
}

/// A buffer over `items`, which must outlive its use.
pub(crate) fn buffer_over<T>(items: &mut [T]) -> sys::fliptween_buffer {
    let capacity = items.len().try_into().unwrap_or(u32::MAX);
    sys::fliptween_buffer { items: items.as_mut_ptr().cast(), item_size: size_of::<T>() as u32, capacity, count: 0 }
}

/// Has `call` fill `list`, which grows if it is too short. Its memory is reused.
pub(crate) fn read_list<T: Default + Clone>(
    list: &mut Vec<T>,
    mut call: impl FnMut(&mut sys::fliptween_buffer) -> sys::fliptween_status,
) -> Result<()> {
    list.resize(list.capacity(), T::default());
    loop {
        let mut buffer = buffer_over(list);
        let status = call(&mut buffer);
        list.resize(buffer.count as usize, T::default());
        if status != sys::FLIPTWEEN_TOO_SMALL {
            return check(status).inspect_err(|_| list.clear());
        }
    }
}

/// The same for a list that is seldom long. Up to 32 items need no allocation.
pub(crate) fn read_short_list<T: Default + Copy, Call: FnMut(&mut sys::fliptween_buffer) -> sys::fliptween_status>(
    mut call: Call,
) -> Result<impl Iterator<Item = T> + use<T, Call>> {
    let (mut short, mut long) = ([T::default(); 32], Vec::new());
    let mut buffer = buffer_over(&mut short);
    let status = call(&mut buffer);
    if status == sys::FLIPTWEEN_TOO_SMALL {
        long.resize(std::mem::take(&mut buffer.count) as usize, T::default());
        read_list(&mut long, call)?;
    } else {
        check(status)?;
    }
    Ok(short.into_iter().take(buffer.count as usize).chain(long))
}
