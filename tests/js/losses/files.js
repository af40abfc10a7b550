// Losses in folders, zips and downloads.
export default [];
