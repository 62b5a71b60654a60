package source

import (
	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/internal/text"
)

// The formats beside those of package feed, as the format setting names them.
const (
	XLSX               = feed.Format(text.XLSX)
	XLS                = feed.Format(text.XLS)
	PIES               = feed.Format(text.PIES)
	BMEcat             = feed.Format(text.BMEcat)
	XML                = feed.Format(text.XML)
	JSON   feed.Format = "json" // the same as feed.JSONLines
)

var formats = []feed.Format{feed.Delimited, feed.JSONLines, JSON, XLSX, XLS, PIES, BMEcat, XML}
