-- At each made-up visit, the greatest age among the visitors of the same gender in the last two minutes.
-- Run it from the project's root: bin/mullion sql examples/over_range.sql

SET 'execution.runtime-mode' = 'streaming';

CREATE TABLE visits (
  user_id STRING,
  gender STRING,
  visitor_time TIMESTAMP(3),
  age BIGINT,
  WATERMARK FOR visitor_time AS visitor_time
) WITH ('connector' = 'filesystem', 'path' = 'examples/arrivals.csv', 'format' = 'csv');

-- Rows with equal times are all kept, and get the same answer.
SELECT user_id, gender, visitor_time, age,
       MAX(age) OVER (PARTITION BY gender ORDER BY visitor_time
                      RANGE BETWEEN INTERVAL '2' MINUTE PRECEDING AND CURRENT ROW) AS oldest
FROM visits
ORDER BY user_id;
