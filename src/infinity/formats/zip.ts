// Enough of the zip format for a DLC, whose entries are stored uncompressed and can be read by range.
import { type ByteSource, type Bytes, readRange } from "../../core/bytes.ts";
import { damaged, ModscryError } from "../../core/errors.ts";
import { withinLimit } from "../../core/limits.ts";

const END = { signature: 0x06054b50, size: 22, directorySize: 12, directory: 16 } as const;
const LONGEST_COMMENT = 0xffff;
const ENTRY = { signature: 0x02014b50, size: 46, method: 10, length: 24, nameLength: 28, header: 42 } as const;
const LOCAL = { size: 30, nameLength: 26, extraLength: 28 } as const;
const STORED = 0;

/** The files in a zip, by path. */
export function parseZip(source: ByteSource): Map<string, ByteSource> {
  const directory = readDirectory(source);
  const files = new Map<string, ByteSource>();
  for (let at = 0; at < directory.data.length; ) {
    if (directory.u32(at) !== ENTRY.signature) throw damaged("The zip's list of files is damaged.");
    const [name = 0, extra = 0, comment = 0] = [0, 2, 4].map((each) => directory.u16(at + ENTRY.nameLength + each));
    const parts = directory.text(at + ENTRY.size, name).split(/[\\/]/);
    if (parts.every((part) => !/^\.{0,2}$/.test(part))) files.set(parts.join("/"), entryAt(source, directory, at));
    at += ENTRY.size + name + extra + comment;
  }
  return files;
}

function readDirectory(source: ByteSource): Bytes {
  const length = Math.min(source.size, END.size + LONGEST_COMMENT);
  const tail = readRange(source, "its list of files", source.size - length, length);
  for (let at = length - END.size; at >= 0; at--) {
    if (tail.u32(at) !== END.signature) continue;
    withinLimit("parsedBytes", tail.u32(at + END.directorySize));
    return readRange(source, "its list of files", tail.u32(at + END.directory), tail.u32(at + END.directorySize));
  }
  throw damaged("This is not a zip, or it is cut short.");
}

function entryAt(zip: ByteSource, directory: Bytes, at: number): ByteSource {
  const [size, header] = [directory.u32(at + ENTRY.length), directory.u32(at + ENTRY.header)];
  return {
    size,
    read(offset, length) {
      if (directory.u16(at + ENTRY.method) !== STORED)
        throw new ModscryError("unsupported", "It is compressed, and the game reads only zips that are not.", {
          remedy: 'Make the zip again with the "store" method.',
        });
      const local = readRange(zip, "an entry's header", header, LOCAL.size);
      const start = header + LOCAL.size + local.u16(LOCAL.nameLength) + local.u16(LOCAL.extraLength);
      return readRange(zip, "an entry", start + offset, Math.max(0, Math.min(length, size - offset))).data;
    },
  };
}
