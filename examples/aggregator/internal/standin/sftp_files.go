package standin

import (
	"io"
	"os"

	"github.com/pkg/sftp"
)

// sftpFiles gives read access to files, with the habits that some suppliers' servers have.
type sftpFiles struct {
	SFTPOptions
	isOpen bool
}

func (f *sftpFiles) Fileread(r *sftp.Request) (io.ReaderAt, error) {
	file, err := os.Open(r.Filepath)
	if f.isOpen = true; err != nil {
		return nil, err
	}
	return sftpFile{file, f}, nil
}

func (f *sftpFiles) Filelist(r *sftp.Request) (sftp.ListerAt, error) {
	if f.ReadOnce && f.isOpen { // such a server takes this for the end of the reading
		_ = os.Remove(r.Filepath)
	}
	info, err := os.Stat(r.Filepath)
	return oneFile{info}, err
}

type oneFile struct{ os.FileInfo }

func (o oneFile) ListAt(into []os.FileInfo, _ int64) (int, error) {
	into[0] = o.FileInfo
	return 1, io.EOF
}

type sftpFile struct {
	*os.File
	server *sftpFiles
}

func (f sftpFile) ReadAt(p []byte, offset int64) (int, error) {
	if _, err := os.Stat(f.Name()); err != nil {
		return 0, err
	}
	if longest := f.server.LongestRead; longest > 0 {
		p = p[:min(len(p), longest)]
	}
	return f.File.ReadAt(p, offset)
}
