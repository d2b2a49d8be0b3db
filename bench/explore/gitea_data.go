package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	_ "modernc.org/sqlite" // Gitea's database.
)

// notData has the tables and columns that change by signing in and reading.
var notData = []string{
	"session", "auth_token", "sqlite_sequence", "user.last_login_unix", "user.updated_unix",
	"issue_user.is_read", "notification.status", "notification.updated_unix",
}

// data has the cells of each row of a database, by table and row id.
type data map[string]map[string]string

func readData(ctx context.Context, file string) (data, error) {
	db, err := sql.Open("sqlite", "file:"+file+"?mode=ro&_pragma=busy_timeout(5000)")
	if err != nil {
		return nil, err
	}
	defer db.Close()
	tables, err := query(ctx, db, "SELECT name FROM sqlite_master WHERE type = 'table'")
	if err != nil {
		return nil, err
	}
	all := data{}
	for _, each := range tables {
		table := each["name"]
		if slices.Contains(notData, table) {
			continue
		}
		rows, err := query(ctx, db, fmt.Sprintf("SELECT rowid AS rowid, * FROM %q", table))
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			maps.DeleteFunc(row, func(column, _ string) bool { return slices.Contains(notData, table+"."+column) })
			all[table+" "+row["rowid"]] = row
		}
	}
	return all, nil
}

func query(ctx context.Context, db *sql.DB, statement string) ([]map[string]string, error) {
	rows, err := db.QueryContext(ctx, statement)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	var all []map[string]string
	for err == nil && rows.Next() {
		cells := make([]any, len(columns))
		for i := range cells {
			cells[i] = new(sql.NullString)
		}
		err = rows.Scan(cells...)
		row := map[string]string{}
		for i, column := range columns {
			row[column] = cells[i].(*sql.NullString).String
		}
		all = append(all, row)
	}
	return all, errors.Join(err, rows.Err())
}

// settledData waits out the jobs that Gitea queues after a push or a new issue.
func settledData(ctx context.Context, file string) (data, error) {
	var last data
	for range 20 {
		now, err := readData(ctx, file)
		if err != nil || len(last.differences(now)) == 0 {
			return now, err
		}
		last = now
		time.Sleep(3 * time.Second)
	}
	return nil, errors.New("its data keeps changing")
}

func (d data) differences(after data) []string {
	var found []string
	for key, row := range after {
		if d[key] == nil {
			found = append(found, fmt.Sprintf("%s added: %.200s", key, fmt.Sprint(row)))
			continue
		}
		for column, value := range row {
			if was := d[key][column]; was != value {
				found = append(found, fmt.Sprintf("%s: %s was %.40q, is %.40q", key, column, was, value))
			}
		}
	}
	for key := range d {
		if after[key] == nil {
			found = append(found, key+" removed")
		}
	}
	slices.Sort(found)
	return found
}
