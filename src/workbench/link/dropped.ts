// Turns what the browser hands over into picks.
import type { Picked } from "./picks.ts";

type Listed = Picked["files"];

/** Chromium's additions to the standard types. */
type Handle = FileSystemFileHandle | (FileSystemDirectoryHandle & { values(): AsyncIterable<Handle> });
type Item = DataTransferItem & { getAsFileSystemHandle?(): Promise<Handle> };

/** From a file input: one folder, or several files. */
export function pickedFromInput(list: FileList | null): Picked[] {
  const files = [...(list ?? [])].map((file) => [file.webkitRelativePath || file.name, file] as const);
  const [folder = "", inside] = files[0]?.[0].split("/") ?? [];
  return inside ? [{ path: folder, files }] : files.map((file) => ({ path: file[0], files: [file] }));
}

export function pickedFromDrop({ items }: DataTransfer): Promise<Picked[]> {
  const files = [...items].filter(({ kind }) => kind === "file");
  return Promise.all(
    files.map(async (item: Item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      const path = entry?.name ?? file?.name ?? "";
      if (!entry?.isDirectory) return { path, files: file ? [[path, file] as const] : [] };
      // Chromium will not list an entry for a page that is itself a file, and no other browser has handles.
      const handle = location.protocol === "file:" && item.getAsFileSystemHandle?.();
      return { path, files: handle ? await underHandle(await handle, path) : await underEntry(entry) };
    }),
  );
}

const isShown = ({ name }: { name: string }): boolean => !name.startsWith(".");

async function underHandle(handle: Handle, path: string): Promise<Listed> {
  if (handle.kind === "file") return [[path, await handle.getFile()]];
  const inside: Handle[] = [];
  for await (const each of handle.values()) inside.push(each);
  return (await Promise.all(inside.filter(isShown).map((each) => underHandle(each, `${path}/${each.name}`)))).flat();
}

async function underEntry(entry: FileSystemEntry): Promise<Listed> {
  if (entry.isFile)
    return [
      [entry.fullPath.slice(1), await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends))],
    ];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const nextBatch = () => new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
  const inside: FileSystemEntry[] = [];
  for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) inside.push(...batch);
  return (await Promise.all(inside.filter(isShown).map(underEntry))).flat();
}
