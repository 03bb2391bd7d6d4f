import { Failure, refusal, type Shapes, UNREACHABLE } from "./client";
import { api } from "./routes";

/** Queues a job. Unlike fetch, XMLHttpRequest tells how much has been sent. */
export function upload(
  network: string,
  form: FormData,
  onProgress?: (fraction: number) => void,
  signal?: AbortSignal,
): Promise<Shapes["Job"]> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", api.submit(network).url);
    request.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
    request.onerror = () =>
      reject(new Failure(`${UNREACHABLE} A folder, or a file that has changed, cannot be sent.`));
    request.onload = () =>
      request.status === 202
        ? resolve(JSON.parse(request.responseText))
        : reject(refusal(request.status, request.responseText));
    signal?.addEventListener("abort", () => request.abort());
    request.send(form);
  });
}
