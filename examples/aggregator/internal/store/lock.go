package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

// Locked calls do while no other process holds the named lock. Whatever must not outlive the
// lock has to be written through conn, since the lock ends with that connection.
// Settings made on conn end with the lock.
func (s *Store) Locked(ctx context.Context, name string, do func(conn *pgx.Conn) error) error {
	return s.locked(ctx, `SELECT true FROM pg_advisory_lock(hashtextextended($1, 0))`, name, do)
}

// IfUnlocked is like Locked, but does nothing if the lock is taken.
func (s *Store) IfUnlocked(ctx context.Context, name string, do func(conn *pgx.Conn) error) error {
	return s.locked(ctx, `SELECT pg_try_advisory_lock(hashtextextended($1, 0))`, name, do)
}

func (s *Store) locked(ctx context.Context, take, name string, do func(*pgx.Conn) error) error {
	conn, err := s.Pool.Acquire(ctx)
	if err != nil {
		return err
	}
	defer func() {
		ctx, cancel := Afterwards(ctx)
		defer cancel()
		if _, err := conn.Exec(ctx, `SELECT pg_advisory_unlock_all(); RESET ALL`); err != nil || applySettings(ctx, conn.Conn()) != nil {
			_ = conn.Conn().Close(ctx) // which unlocks too
		}
		conn.Release()
	}()
	var taken bool
	if err := conn.QueryRow(ctx, take, name).Scan(&taken); err != nil || !taken {
		return err
	}
	return do(conn.Conn())
}

// Afterwards gives clean-up a little time, even if the work was cancelled.
func Afterwards(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
}
