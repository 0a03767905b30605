/**
 * Tables whose rows the engine takes by position, whatever their labels say (IESDP, GemRB). There are more than we
 * know of, so a merge by label says when it moves a row.
 */
const BY_POSITION = /^(rnd(treas|magic|equip|scrol|wep)|lvlmodwm|25stweap|sprklclr|spawngrp|clab.*)\.2da$/i;

export function isReadByPosition(name: string): boolean {
  return BY_POSITION.test(name);
}
