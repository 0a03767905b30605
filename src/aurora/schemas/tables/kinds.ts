// The types of resource that can stand for each other: the engine is given a name, and tries each.

/** A material or a layered texture is found by a texture's name too. */
export const TEXTURE = "tga/dds/plt/ktx/mtr";
export const SOUND = "wav/bmu";
export const MUSIC = "bmu/wav";
/** One that runs. An include is only ever `nss`. */
export const SCRIPT = "nss/ncs";
