// CSV files to download.

const BYTE_ORDER_MARK = "\ufeff"; // without it, Excel does not read the file as UTF-8

/** Each part is text or a Blob. */
export const csvFile = (parts) => new Blob([BYTE_ORDER_MARK, ...parts], { type: "text/csv" });
