package fetch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/http/cookiejar"
	"strings"
	"time"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"github.com/partmatch/partmatch/examples/aggregator/internal/remote"
	"github.com/partmatch/partmatch/examples/aggregator/internal/store/runs"
	"github.com/partmatch/partmatch/examples/aggregator/internal/store/status"
)

var errUnchanged = errors.New("the server says that the file has not changed")

// A waitError is for a server that has asked not to be asked again for a time.
type waitError struct{ until time.Time }

func (e waitError) Error() string {
	return "the server has asked us to wait, for another " + status.Age(max(time.Until(e.until).Seconds(), 1))
}

func (d *download) getHTTP(ctx context.Context, w io.Writer) (remoteFile, error) {
	req, err := d.request(ctx)
	if err != nil {
		return remoteFile{}, err
	}
	trust, err := remote.TLS(d.CAFile)
	if err != nil {
		return remoteFile{}, err
	}
	cookies, _ := cookiejar.New(nil) // only its options could be wrong
	client := http.Client{
		Transport:     &http.Transport{Proxy: http.ProxyFromEnvironment, DialContext: d.pacer.dial, TLSClientConfig: trust, DisableKeepAlives: true},
		CheckRedirect: keepSecretsHome, Jar: cookies,
	}
	resp, err := client.Do(req)
	if err != nil {
		return remoteFile{}, remote.InWords(err)
	}
	defer resp.Body.Close()
	if err := d.checkStatus(resp); err != nil {
		return remoteFile{}, err
	}
	if _, err := io.Copy(w, resp.Body); err != nil {
		return remoteFile{}, brokeOff(err)
	}
	return describeResponse(resp), nil
}

func (d *download) request(ctx context.Context) (*http.Request, error) {
	d.secrets.AddKeysIn(d.url.String())
	address := *d.url
	address.User = nil
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, err
	}
	req.Header.Set("User-Agent", "partmatch-aggregator")
	for name, value := range d.Headers {
		req.Header.Set(name, d.secrets.Expand(value))
		d.secrets.AddNamed(name, req.Header.Get(name))
	}
	if user := d.url.User.Username(); user != "" || d.PasswordEnv != "" {
		req.SetBasicAuth(user, d.secrets.Get(d.PasswordEnv))
		d.secrets.Add(strings.TrimPrefix(req.Header.Get("Authorization"), "Basic "))
	}
	// A date has whole seconds, so it is the weaker of the two.
	if d.known.ETag != "" {
		req.Header.Set("If-None-Match", d.known.ETag)
	} else if d.known.Modified != "" {
		req.Header.Set("If-Modified-Since", d.known.Modified)
	}
	return req, d.secrets.Err
}

func (d *download) checkStatus(resp *http.Response) error {
	const longestWait = 24 * time.Hour
	answer := fmt.Sprintf("the server answered %d %s", resp.StatusCode, http.StatusText(resp.StatusCode))
	wait := remote.RetryAfter(resp.Header, longestWait)
	switch code := resp.StatusCode; {
	case code == http.StatusOK, code == http.StatusNoContent && d.isOfChanges:
		return nil
	case code == http.StatusNotModified && d.known != runs.Version{}:
		return errUnchanged
	case wait > 0 && (code == http.StatusTooManyRequests || code == http.StatusServiceUnavailable):
		return fmt.Errorf("%s: %w", answer, waitError{time.Now().Add(wait)})
	}
	return errors.New(answer)
}

// declaredCharset is blank where the header says nothing of the text. Servers add their default charset to
// archives too, or a word such as "binary". UTF-8 is the default here, and must not overrule what XML declares.
func declaredCharset(contentType string) string {
	mediaType, params, _ := mime.ParseMediaType(contentType)
	enc, err := htmlindex.Get(params["charset"])
	if err != nil || enc == unicode.UTF8 || strings.Contains(mediaType, "zip") {
		return ""
	}
	return params["charset"]
}

func describeResponse(resp *http.Response) (f remoteFile) {
	f.name = resp.Request.URL.Path
	if _, params, _ := mime.ParseMediaType(resp.Header.Get("Content-Disposition")); params["filename"] != "" {
		f.name = params["filename"]
	}
	f.charset = declaredCharset(resp.Header.Get("Content-Type"))
	f.unmeasured = resp.ContentLength < 0 && len(resp.TransferEncoding) == 0 && resp.ProtoMajor < 2 && !resp.Uncompressed
	f.version.ETag = resp.Header.Get("ETag")
	f.modified, _ = http.ParseTime(resp.Header.Get("Last-Modified"))
	// A file that was fetched within the second in which it changed may change again under the same date.
	if sent, err := http.ParseTime(resp.Header.Get("Date")); err == nil && !f.modified.IsZero() && sent.After(f.modified) {
		f.version.Modified = f.modified.Format(http.TimeFormat)
	}
	return f
}

// keepSecretsHome sends no configured header to another server.
func keepSecretsHome(req *http.Request, via []*http.Request) error {
	first := via[0].URL
	switch {
	case len(via) >= 10:
		return errors.New("too many redirects")
	case first.Scheme == "https" && req.URL.Scheme != "https":
		return errors.New("the server redirects from https to http")
	case req.URL.Host != first.Host:
		req.Header = http.Header{"User-Agent": req.Header["User-Agent"], "If-None-Match": req.Header["If-None-Match"], "If-Modified-Since": req.Header["If-Modified-Since"]}
	}
	return nil
}
