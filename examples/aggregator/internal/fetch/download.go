package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"

	"github.com/partmatch/partmatch/examples/aggregator/internal/remote"
	"github.com/partmatch/partmatch/examples/aggregator/internal/secret"
	"github.com/partmatch/partmatch/examples/aggregator/internal/store/runs"
)

// A download fetches the whole file before any of it is read, so that a broken transfer cannot
// pass for a short feed and a slow one holds no connection to the database.
type download struct {
	Source
	secrets *secret.Values
	// isOfChanges is for a file that may be empty, and that a second request may not get again.
	isOfChanges bool
	// known is the version that has been loaded already, if the server need not send that again.
	known runs.Version

	url   *url.URL
	pacer *pacer
}

func (d *download) run(ctx context.Context) (f *file, err error) {
	d.url, err = url.Parse(d.secrets.Expand(d.URL))
	if err = cmp.Or(d.secrets.Err, err); err != nil {
		return nil, err
	}
	d.pacer = d.newPacer()
	get := func(w io.Writer) (remoteFile, error) {
		switch d.url.Scheme {
		case "sftp":
			return d.getSFTP(ctx, w)
		case "ftp", "ftps":
			return d.getFTP(ctx, w)
		}
		return d.getHTTP(ctx, w)
	}
	if f, err = save(get); err == nil && f.unmeasured && !d.isOfChanges {
		f, err = confirm(f, get)
	}
	if err != nil {
		return nil, fmt.Errorf("fetching from %s: %w", d.url.Host, d.secrets.ScreenError(d.pacer.explain(err)))
	}
	return f, nil
}

func brokeOff(err error) error { return fmt.Errorf("the download broke off: %w", remote.InWords(err)) }

// confirm fetches a file with no stated length again, until two fetches in a row are of one size.
func confirm(last *file, get func(io.Writer) (remoteFile, error)) (*file, error) {
	const tries = 2
	for range tries {
		next, err := save(get)
		size := last.size()
		if last.close(); err != nil || !next.unmeasured || next.size() == size {
			return next, err
		}
		last = next
	}
	last.close()
	return nil, errors.New("the download may have been cut: the server states no length, and each fetch had another")
}
