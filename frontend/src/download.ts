/** Hands the user a file, named after the words of `title`. */
export function download(content: Blob, title: string, extension: string): void {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["influence"];
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = `${words.slice(0, 12).join("-")}.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
