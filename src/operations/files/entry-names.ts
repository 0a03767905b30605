/** What some system would take for a path, a hidden file or a device, and the escape's own sign. */
const UNSAFE = /[\p{Cc}"%*/:<>?\\|]|^\.|^(?=(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]|conin\$|conout\$) *\.)./giu;

/** An entry's name as that of a file, which can lead nowhere but into its folder. */
export function fileNameOf(entry: string): string {
  return entry.replace(UNSAFE, (sign) => `%${sign.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

/** The reverse of `fileNameOf`. */
export function entryName(fileName: string): string {
  return fileName.replace(/%([\da-f]{2})/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
}
