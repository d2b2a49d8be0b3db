package history

import (
	"context"
	"database/sql"
	"fmt"
	"time"
)

// querier is the database, or a transaction of it.
type querier interface {
	QueryContext(ctx context.Context, statement string, arguments ...any) (*sql.Rows, error)
}

// query reads every row, so that the one connection is free again. The list is never nil.
func query[T any](ctx context.Context, from querier, statement string, arguments []any, scan func(*sql.Rows) (T, error)) ([]T, error) {
	all := []T{}
	rows, err := from.QueryContext(ctx, statement, arguments...)
	if err != nil {
		return all, err
	}
	defer rows.Close()
	for rows.Next() {
		row, err := scan(rows)
		if err != nil {
			return all, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}

// column is query for a single column.
func column[T any](ctx context.Context, from querier, statement string, arguments ...any) ([]T, error) {
	return query(ctx, from, statement, arguments, func(rows *sql.Rows) (value T, err error) {
		err = rows.Scan(&value)
		return value, err
	})
}

// moment scans a column of microseconds since 1970.
type moment time.Time

func (m *moment) Scan(value any) error {
	microseconds, isNumber := value.(int64)
	if !isNumber {
		return fmt.Errorf("%v is not a time", value)
	}
	*m = moment(time.UnixMicro(microseconds))
	return nil
}
