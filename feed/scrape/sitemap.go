package scrape

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/text"
	"github.com/partmatch/partmatch/feed/internal/xmlscan"
)

const maxSitemap = 50 << 20 // as the sitemap protocol has it

func (c *crawl) sitemap(ctx context.Context, u string, depth int) {
	const deepest = 2
	if !c.enter(ctx, u) {
		return
	}
	body, _, err := c.get(ctx, u, maxSitemap)
	if err == nil {
		body, err = unpack(body)
	}
	var entries []string
	var isIndex bool
	if err == nil {
		entries, isIndex, err = readSitemap(body)
	}
	if err == nil && isIndex && depth > deepest {
		err = errors.New("an index of indexes")
	}
	if err != nil {
		c.fail(u, err)
		return
	}
	for _, entry := range entries {
		if isIndex {
			c.sitemap(ctx, entry, depth+1)
		} else if strings.Contains(entry, c.opts.Contains) {
			c.product(ctx, entry, c.opts.Contains != "")
		}
	}
}

var errNoSitemap = errors.New("not a sitemap")

// readSitemap reads XML, or text with one URL to a line.
func readSitemap(body []byte) (entries []string, isIndex bool, err error) {
	if text := strings.TrimSpace(strings.TrimPrefix(string(body), "\ufeff")); strings.HasPrefix(text, "http") {
		return strings.Fields(text), false, nil
	}
	s := xmlscan.New(bytes.NewReader(body), "")
	root, err := s.Next()
	if err != nil || root.Name.Local != "urlset" && root.Name.Local != "sitemapindex" {
		return nil, false, errNoSitemap
	}
	for {
		element, err := s.Next()
		if errors.Is(err, io.EOF) {
			return entries, root.Name.Local == "sitemapindex", nil
		}
		const entryDepth = 3 // images have a loc too, further down
		var entry string
		if err == nil && element.Name.Local == "loc" && s.Depth() == entryDepth {
			err = xmlscan.Decode(s, element, &entry)
			entries = append(entries, strings.TrimSpace(entry))
		}
		if err != nil {
			return nil, false, err
		}
	}
}

func unpack(body []byte) ([]byte, error) {
	content, err := text.Unpack(bytes.NewReader(body), "", "")
	if err != nil {
		return nil, err
	}
	defer content.Close()
	return readAtMost(content, maxSitemap)
}
