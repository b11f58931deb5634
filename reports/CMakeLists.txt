oclperf_module(reports reports USES results)
