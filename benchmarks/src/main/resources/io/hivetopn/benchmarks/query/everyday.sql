-- The cases of everyday/, on the tables of everyday-tables.sql. An empty line ends a case.
--
-- Under a case's name, "with" gives it a setting, and "checking" says how many of its first columns
-- have only one right answer, where that is not all.

-- cdc_overwrite
insert overwrite table dim partition (region) select id, updated_at, lsn, name, email, balance, region
from (select c.*, row_number() over (partition by id order by updated_at desc, lsn desc) rn from cdc c) x where rn = 1 and op <> 'D';

-- snapshot_plus_delta
insert overwrite table dim partition (region) select id, updated_at, lsn, name, email, balance, region
from (select u.*, row_number() over (partition by id order by updated_at desc, lsn desc) rn from (select * from base union all select * from cdc where lsn < {rows} * 3 DIV 100) u) x where rn = 1 and op <> 'D';

-- merge_acid
merge into dim_acid t using (select * from (select c.*, row_number() over (partition by id order by updated_at desc, lsn desc) rn from cdc c) x where rn = 1) s on t.id = s.id
when matched and s.op = 'D' then delete when matched then update set updated_at = s.updated_at, lsn = s.lsn, name = s.name, email = s.email, balance = s.balance
when not matched and s.op <> 'D' then insert values (s.id, s.updated_at, s.lsn, s.name, s.email, s.balance);

-- dbt_ctes
with source as (select * from cdc), renamed as (select id customer_id, lower(email) email, cast(updated_at as timestamp) ts, lsn, balance from source),
numbered as (select *, row_number() over (partition by customer_id order by ts desc, lsn desc) rn from renamed), final as (select * from numbered where rn = 1)
select count(*), sum(lsn), max(email) from final;

-- qualify
select count(*), sum(lsn), max(email) from (select * from cdc qualify row_number() over (partition by id order by updated_at desc, lsn desc) = 1) x;

-- view
select count(*), sum(lsn), max(email) from latest where region = 'r1';

-- view_left_join_on_rn
select count(*), sum(r.lsn), max(r.email) from users u left join ranked r on r.id = u.user_id and r.rn = 1;

-- view_current_and_previous
select count(*), sum(a.balance - b.balance) from ranked a join ranked b on a.id = b.id and a.rn = 1 and b.rn = 2;

-- dedup_with_count
select count(*), sum(n), max(email) from (select c.*, row_number() over (partition by id order by updated_at desc) rn, count(*) over (partition by id) n from cdc c) x where rn = 1;

-- dedup_count_first
select count(*), sum(n), max(email) from (select c.*, count(*) over (partition by id) n, row_number() over (partition by id order by updated_at desc) rn from cdc c) x where rn = 1;

-- first_and_last
select count(*), sum(lsn), max(email) from (select c.*, row_number() over (partition by id order by updated_at) a, row_number() over (partition by id order by updated_at desc) z from cdc c) x where a = 1 or z = 1;

-- pivot_on_rn
select count(*), max(e1), max(e2) from (select id, max(case when rn = 1 then email end) e1, max(case when rn = 2 then email end) e2 from ranked group by id) x;

-- is_latest_flag
select count(*), sum(lsn), max(email) from (select c.*, case when row_number() over (partition by id order by updated_at desc) = 1 then 'Y' else 'N' end is_latest from cdc c) x where is_latest = 'Y';

-- max_over_equals
select count(*), sum(lsn), max(email) from (select c.*, max(updated_at) over (partition by id) m from cdc c) x where updated_at = m;

-- max_self_join
select count(*), sum(c.lsn), max(c.email) from cdc c join (select id, max(updated_at) m from cdc group by id) x on c.id = x.id and c.updated_at = x.m;

-- distinct_first_value
select count(*), max(e) from (select distinct id, first_value(email) over (partition by id order by updated_at desc) e from cdc) x;

-- multi_insert
from ranked insert overwrite table dim partition (region = 'live') select id, updated_at, lsn, name, email, balance where rn = 1 and op <> 'D'
insert overwrite table dim partition (region = 'gone') select id, updated_at, lsn, name, email, balance where rn = 1 and op = 'D';

-- latest_ts
select event_id, event_ts, user_id, kind, amount, url from events order by event_ts desc, event_id desc limit 100;

-- latest_id
select event_id, event_ts, user_id, kind, amount, url from events order by event_id desc limit 100;

-- latest_dt_ts
select event_id, event_ts, user_id, kind, amount, url from events order by dt desc, event_ts desc, event_id desc limit 100;

-- latest_by_hand
select event_id, event_ts, user_id, kind, amount, url from events where dt = '2026-01-10' order by event_ts desc, event_id desc limit 100;

-- latest_star
select * from events order by event_ts desc, event_id desc limit 100;

-- latest_filtered
select event_id, event_ts, user_id, kind, amount, url from events where kind = 'buy' order by event_id desc limit 100;

-- latest_parquet
select event_id, event_ts, user_id, kind, amount, url from events_pq order by event_id desc limit 100;

-- latest_text
select event_id, event_ts, user_id, kind, amount, url from events_txt order by event_id desc limit 100;

-- topn_then_join
select t.event_id, t.amount, t.url, u.name from (select event_id, user_id, amount, url from events order by amount desc, event_id limit 100) t join users u on t.user_id = u.user_id;

-- join_then_topn
select e.event_id, e.amount, e.url, u.name from events e join users u on e.user_id = u.user_id order by e.amount desc, e.event_id limit 100;

-- shuffle_join_then_topn
-- with hive.auto.convert.join=false
select e.event_id, e.amount, e.url, u.name from events e join users u on e.user_id = u.user_id order by e.amount desc, e.event_id limit 100;

-- left_shuffle_join_topn
-- with hive.auto.convert.join=false
select e.event_id, e.amount, e.url, u.name from events e left join users u on e.user_id = u.user_id order by e.amount desc, e.event_id limit 100;

-- left_shuffle_join_window
-- with hive.auto.convert.join=false
select count(*), sum(event_id), max(name) from (select e.event_id, u.name, row_number() over (partition by e.product_id order by e.amount desc, e.event_id) rn from events e left join users u on e.user_id = u.user_id) x where rn <= 3;

-- fk_join_topn
-- with hive.auto.convert.join=false
select e.user_id, e.event_id, e.url, u.name from events_k e join users_k u on e.user_id = u.user_id order by e.user_id, e.event_id limit 100;

-- offset
select event_id, amount, url from events order by amount desc, event_id limit 50 offset 20000;

-- page_by_row_number
select event_id, amount, url from (select event_id, amount, url, row_number() over (order by amount desc, event_id) rn from events) x where rn between 20001 and 20050 order by event_id;

-- top_products_per_day
select dt, product_id, n from (select dt, product_id, count(*) n, rank() over (partition by dt order by count(*) desc) r from events group by dt, product_id) x where r <= 3 order by dt, product_id;

-- rollup_limit
select user_id, kind, count(*) from events group by rollup (user_id, kind) order by user_id, kind limit 100;

-- group_double_limit
select user_id, amount, count(*) from events group by user_id, amount order by user_id, amount limit 100;

-- distinct_double_limit
select distinct user_id, amount from events order by user_id, amount limit 100;

-- group_int_expr_limit
select product_id * 100 + hour(event_ts) k, count(*) from events group by product_id * 100 + hour(event_ts) order by k limit 100;

-- count_distinct_limit
select user_id, count(distinct product_id), count(distinct kind) from events group by user_id order by user_id limit 100;

-- group_having_limit
select user_id, count(*) from events group by user_id having count(*) > 5 order by user_id limit 100;

-- group_order_by_prefix
-- checking 1
select kind, user_id, count(*) from events group by kind, user_id order by kind limit 100;

-- distinct_order_by_prefix
-- checking 1
select distinct kind, url from events order by kind limit 100;

-- group_order_by_dt
-- checking 1
select dt, user_id, sum(amount) from events group by dt, user_id order by dt limit 100;

-- costly_projection
select id, get_json_object(doc, '$.token') from orders order by qty * cents desc, id limit 10;

-- costly_projection_large_k
select id, get_json_object(doc, '$.token') from orders order by cents desc, id limit 1000;

-- group_by_month
select year(d) * 100 + month(d) m, cust, count(*) from orders group by year(d) * 100 + month(d), cust order by m, cust limit 100;

-- group_no_order
-- with mapreduce.job.reduces=2
-- checking 0
select user_id, count(*) from events group by user_id limit 100;
