// This file keeps the golden images out of the module that games download.
module testdata

go 1.25
