package fetch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"strings"

	"github.com/partmatch/partmatch/examples/aggregator/internal/secret"
)

func (s Source) getHTTP(ctx context.Context, u url.URL, secrets *secret.Values, w io.Writer) (remote remoteFile, err error) {
	user := u.User.Username()
	u.User = nil
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, u.String(), nil)
	if err != nil {
		return remote, err
	}
	req.Header.Set("User-Agent", "partmatch-aggregator")
	for name, value := range s.Headers {
		req.Header.Set(name, secrets.Expand(value))
		secrets.AddKeysIn(req.Header.Get(name))
	}
	if user != "" || s.PasswordEnv != "" {
		req.SetBasicAuth(user, secrets.Get(s.PasswordEnv))
		secrets.Add(strings.TrimPrefix(req.Header.Get("Authorization"), "Basic "))
	}
	if secrets.Err != nil {
		return remote, secrets.Err
	}
	client := http.Client{
		Transport:     &http.Transport{Proxy: http.ProxyFromEnvironment, DialContext: s.dial, DisableKeepAlives: true},
		CheckRedirect: keepSecretsHome,
	}
	resp, err := client.Do(req)
	if err != nil {
		return remote, err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return remote, fmt.Errorf("the server answered %d %s", resp.StatusCode, http.StatusText(resp.StatusCode))
	}
	remote.modified, _ = http.ParseTime(resp.Header.Get("Last-Modified"))
	remote.name = resp.Request.URL.Path
	if _, params, _ := mime.ParseMediaType(resp.Header.Get("Content-Disposition")); params["filename"] != "" {
		remote.name = params["filename"]
	}
	remote.unmeasured = resp.ContentLength < 0 && len(resp.TransferEncoding) == 0 && resp.ProtoMajor < 2 && !resp.Uncompressed
	if _, err := io.Copy(w, resp.Body); err != nil {
		return remote, fmt.Errorf("the download broke off: %w", err)
	}
	return remote, nil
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
		req.Header = http.Header{"User-Agent": req.Header["User-Agent"]}
	}
	return nil
}
