export { type StartingGear, startingGear } from "./25stweap.ts";
export { type DonationRumour, donationRumour } from "./donarumr.ts";
export { type WildMageLevel, wildMageLevel } from "./lvlmodwm.ts";
export { type AreaRoute, areaRoute, type MasterAreas, masterAreas } from "./mastarea.ts";
export { type PocketPlane, pocketPlane } from "./pplane.ts";
export { type SpiritSummons, spiritSummons } from "./spirsumm.ts";
export { type SparkColours, sparkColours } from "./sprklclr.ts";
export { type StoreRumours, storeRumours } from "./store-rumours.ts";
export { type StartingGold, startingGold } from "./strtgold.ts";
