// Containers of which no real sample exists, laid out by hand from their descriptions.
import { crc32, deflateSync } from "node:zlib";

export const u16 = (value) => Buffer.from(Uint16Array.of(value).buffer);
export const u32 = (...values) => Buffer.from(Uint32Array.from(values).buffer);
export const padded = (text, length) => Buffer.concat([Buffer.from(text, "latin1")], length);
const TYPES = { txt: 10, "2da": 2017 };

/** One zstd frame that holds a single raw block of under 256 bytes. */
const zstd = (data) =>
  Buffer.concat([u32(0xfd2fb528), Buffer.of(0x20, data.length), u32((data.length << 3) | 1).subarray(0, 3), data]);

/** An E1.0 archive whose entries take zlib and zstd in turn. */
export function compressedErf(entries) {
  const items = Object.entries(entries).map(([name, text], at) => {
    const data = Buffer.from(text);
    const body = at % 2 ? [u32(2, data.length, 1, 0), zstd(data)] : [u32(1, data.length, 1), deflateSync(data)];
    return { name: name.split("."), size: data.length, stored: Buffer.concat([Buffer.from("XRES"), u32(3), ...body]) };
  });
  let offset = 160 + items.length * 60;
  const ranges = items.map(({ size, stored }) => {
    offset += stored.length;
    return u32(offset - stored.length, stored.length, 1, size);
  });
  return new Uint8Array(
    Buffer.concat([
      Buffer.concat([Buffer.from("HAK E1.0"), u32(0, 0, items.length, 160, 160, 160 + items.length * 44)], 160),
      ...items.map(({ name: [stem, extension] }, at) =>
        Buffer.concat([padded(stem, 16), u32(at), u16(TYPES[extension])], 44),
      ),
      ...ranges,
      ...items.map(({ stored }) => stored),
    ]),
  );
}

/** A zip whose entries are stored, as a DLC's are. */
export function storedZip(entries) {
  const [locals, directory] = [[], []];
  let offset = 0;
  for (const [name, content] of Object.entries(entries)) {
    const data = Buffer.from(content);
    const common = Buffer.concat([u16(10), u32(0, 0, crc32(data), data.length, data.length), u16(name.length), u16(0)]);
    locals.push(u32(0x04034b50), common, Buffer.from(name), data);
    directory.push(u32(0x02014b50), u16(10), common, Buffer.alloc(10), u32(offset), Buffer.from(name));
    offset += 30 + name.length + data.length;
  }
  const [count, list] = [u16(Object.keys(entries).length), Buffer.concat(directory)];
  return new Uint8Array(
    Buffer.concat([...locals, list, u32(0x06054b50, 0), count, count, u32(list.length, offset), u16(0)]),
  );
}
