// Saves the CSV of its input as the workbook that its argument names.
import { text } from 'node:stream/consumers';
import Papa from 'papaparse';
import writeExcelFile from 'write-excel-file/node';

const { data } = Papa.parse(await text(process.stdin), { skipEmptyLines: true });
await writeExcelFile(data).toFile(process.argv[2]);
