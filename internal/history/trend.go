package history

import (
	"context"
	"database/sql"
	"slices"

	"github.com/waymark/waymark/internal/result"
)

const (
	trendLength = 30
	// leastForAChange is how many times it takes to say that they have changed.
	leastForAChange = 6
)

// Trend is how a flow has done in its latest runs that came to a verdict, under one profile and with one row of data.
type Trend struct {
	Runs   int `json:"runs"`
	Failed int `json:"failed"`
	// Flakiness is the share that passed only on a retry, or right after a failure with no change to the flow's file.
	Flakiness float64 `json:"flakiness"`
	// Times are the durations of those that passed, the oldest first.
	Times []result.Duration `json:"timesMs"`
	// TimeChange is how much longer the median of the newer half is than that of the older, as a share.
	TimeChange *float64 `json:"timeChange,omitempty"`
}

type verdict struct {
	status   result.Status
	duration result.Duration
	source   string
}

func (s *Store) trendOf(ctx context.Context, flow int64) (Trend, error) {
	verdicts, err := query(ctx, s.db, `SELECT status, duration * 1000, source FROM runs
		WHERE flow = ? AND status NOT IN ('running', 'interrupted', 'skipped') ORDER BY started_at DESC LIMIT ?`, []any{flow, trendLength},
		func(rows *sql.Rows) (v verdict, err error) {
			err = rows.Scan(&v.status, &v.duration, &v.source)
			return v, err
		})
	slices.Reverse(verdicts)
	return newTrend(verdicts), err
}

func newTrend(verdicts []verdict) Trend {
	trend := Trend{Runs: len(verdicts), Times: []result.Duration{}}
	flaky := 0
	for i, each := range verdicts {
		if each.status == result.Failed {
			trend.Failed++
			continue
		}
		trend.Times = append(trend.Times, each.duration)
		if each.status == result.Flaky || i > 0 && verdicts[i-1].status == result.Failed && verdicts[i-1].source == each.source {
			flaky++
		}
	}
	trend.Flakiness = float64(flaky) / float64(max(trend.Runs, 1))
	if half := len(trend.Times) / 2; len(trend.Times) >= leastForAChange {
		trend.TimeChange = new(median(trend.Times[half:])/max(median(trend.Times[:half]), 1) - 1)
	}
	return trend
}

func median(times []result.Duration) float64 {
	sorted := slices.Sorted(slices.Values(times))
	return float64(sorted[(len(sorted)-1)/2]+sorted[len(sorted)/2]) / 2
}
