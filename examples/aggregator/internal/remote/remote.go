// Package remote has what is common to talking to suppliers' servers and to shops.
package remote

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// TLS returns settings that check certificates, against those in a file or, with no name, against the system's.
func TLS(caFile string) (*tls.Config, error) {
	cfg := &tls.Config{MinVersion: tls.VersionTLS12}
	if caFile == "" {
		return cfg, nil
	}
	pem, err := os.ReadFile(caFile)
	if err != nil {
		return nil, err
	}
	if cfg.RootCAs = x509.NewCertPool(); !cfg.RootCAs.AppendCertsFromPEM(pem) {
		return nil, fmt.Errorf("%s holds no certificate", caFile)
	}
	return cfg, nil
}

// RetryAfter returns how long an answer asks us to wait, up to a limit. It is zero if it does not say.
func RetryAfter(header http.Header, limit time.Duration) time.Duration {
	text := header.Get("Retry-After")
	if seconds, err := strconv.ParseFloat(text, 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, limit.Seconds()) * float64(time.Second))
	}
	if at, err := http.ParseTime(text); err == nil {
		return max(min(time.Until(at), limit), 0)
	}
	return 0
}

// InWords returns an error that says in words what the network did. Any other error it returns as it is.
func InWords(err error) error {
	if words := wordsFor(err); words != "" {
		return worded{words, err}
	}
	return err
}

func wordsFor(err error) string {
	if invalid, isInvalid := errors.AsType[*tls.CertificateVerificationError](err); isInvalid {
		return "the server's certificate is not trusted (" + strings.TrimPrefix(invalid.Err.Error(), "x509: ") + "); if it has an authority of its own, give that as ca_file"
	}
	_, isUnknownHost := errors.AsType[*net.DNSError](err)
	_, isNotTLS := errors.AsType[tls.RecordHeaderError](err)
	network, isOfNetwork := errors.AsType[net.Error](err)
	switch {
	case isUnknownHost:
		return "the server's name could not be looked up"
	case isNotTLS, errors.Is(err, http.ErrSchemeMismatch):
		return "the server does not speak TLS on this port"
	case errors.Is(err, syscall.ECONNREFUSED):
		return "the server refused the connection"
	case errors.Is(err, syscall.EHOSTUNREACH), errors.Is(err, syscall.ENETUNREACH):
		return "the server cannot be reached from here"
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, syscall.ECONNRESET), errors.Is(err, syscall.EPIPE):
		return "the server closed the connection before it had finished"
	case errors.Is(err, context.Canceled):
		return "it was interrupted"
	case isOfNetwork && network.Timeout():
		return "the server did not answer within the timeout"
	}
	return ""
}

type worded struct {
	words string
	cause error
}

func (w worded) Error() string { return w.words }
func (w worded) Unwrap() error { return w.cause }
