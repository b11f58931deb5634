oclperf_module(reports reports USES results PRIVATE pugixml::pugixml)
