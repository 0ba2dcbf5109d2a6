-- At each made-up visit, the greatest age among the last three visitors of the same gender.
-- Run it from the project's root: bin/mullion sql examples/over_rows.sql

SET 'execution.runtime-mode' = 'streaming';

CREATE TABLE visits (
  user_id STRING,
  gender STRING,
  visitor_time TIMESTAMP(3),
  age BIGINT,
  WATERMARK FOR visitor_time AS visitor_time
) WITH ('connector' = 'filesystem', 'path' = 'examples/arrivals.csv', 'format' = 'csv');

-- Rows with equal times are all kept, and count in the order they arrived.
SELECT user_id, gender, visitor_time, age,
       MAX(age) OVER (PARTITION BY gender ORDER BY visitor_time
                      ROWS BETWEEN 2 PRECEDING AND CURRENT ROW) AS oldest
FROM visits
ORDER BY user_id;
