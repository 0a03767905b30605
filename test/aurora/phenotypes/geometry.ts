import { listLines, parseAsciiModel, vectorOn } from "../../../src/aurora/formats/mdl/ascii.ts";
import { arrayAt, FACE, MESH, parseBinaryModel, streamAt, vectorAt } from "../../../src/aurora/formats/mdl/binary.ts";
import { isBinaryModel } from "../../../src/aurora/formats/mdl/mdl.ts";
import { Bytes } from "../../../src/core/bytes.ts";

/** Each mesh of a model, with its node, vertices, normals and faces. */
export function meshesOf(data) {
  const bytes = new Bytes(data);
  const model = isBinaryModel(data) ? parseBinaryModel(data) : parseAsciiModel(data);
  const compiled = ({ at }) => {
    const [vertices, normals] = ["vertices", "normals"].map((stream) =>
      streamAt(bytes, at, stream).map((each) => vectorAt(bytes, each)),
    );
    return { vertices, normals, faces: arrayAt(bytes, at + MESH.faces, FACE.size) };
  };
  const written = ({ keywords }) => {
    const [vertices, normals, faces] = ["verts", "normals", "faces"].map((keyword) =>
      listLines(model.lines, keywords, keyword).map((at) => vectorOn(model.lines, at)),
    );
    return { vertices, normals, faces };
  };
  return model.nodes
    .filter(({ mesh }) => mesh)
    .map((node) => ({ ...node.mesh, node, ...(model.lines ? written : compiled)(node) }));
}
