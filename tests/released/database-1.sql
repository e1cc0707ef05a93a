BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('1');
CREATE TABLE matches (
	id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	open_in BIGINT, 
	version INTEGER NOT NULL, 
	saved_at DOUBLE NOT NULL, 
	wake_at DOUBLE, 
	set_aside BOOLEAN NOT NULL, 
	state TEXT NOT NULL, 
	screens TEXT, 
	PRIMARY KEY (id), 
	UNIQUE (open_in)
);
INSERT INTO "matches" VALUES(1456074443980800090,1456074443980800062,1456074443980800065,NULL,122,1767225600.0,NULL,0,'{"format":1,"id":1456074443980800090,"guild_id":1456074443980800062,"channel_id":1456074443980800065,"language":"en","rules":{"draw":"up-to-3","must_play":true,"skip":["J","Q"],"reverse":true,"draw_twos":true,"draw_fours":true,"jokers":true,"stacking":true,"multiples":true,"last_card":true,"target":150},"turn_seconds":120.0,"players":[{"user_id":1456074443980800067,"name":"Ann","level":null,"left":false,"missed":0,"wants_stop":false,"points":166,"rounds":4,"best_round":0},{"user_id":1456074443980800069,"name":"Ben","level":null,"left":false,"missed":0,"wants_stop":false,"points":43,"rounds":4,"best_round":412},{"user_id":1456074443980800071,"name":"Cal","level":null,"left":false,"missed":0,"wants_stop":false,"points":299,"rounds":4,"best_round":92},{"user_id":1456074443980800073,"name":"Dee","level":null,"left":false,"missed":0,"wants_stop":false,"points":89,"rounds":3,"best_round":46}],"own_rules":true,"own_clock":false,"match":{"rules":{"draw":"up-to-3","must_play":true,"skip":["J","Q"],"reverse":true,"draw_twos":true,"draw_fours":true,"jokers":true,"stacking":true,"multiples":true,"last_card":true,"target":150},"secret":"9d7bef3658e5e6219d13b1de0b5632e1a853df5eb6378f6f956ec3646282728e","number":4,"players":[0,1,2,3],"dealer":0,"carried":[[0,83],[1,43],[2,30],[3,56]],"moves":["1 play RJ","2 draw","3 play QH","1 draw","3 play BJ","0 draw","1 play KS","2 play 8S","2 suit H","3 draw","3 suit H","0 play 2H 2D","1 play 2S","2 play 2C","3 draw","0 play 10C","1 play 9C","2 play 5C","3 play 4C","0 play 4H","1 call","1 play 4S","2 draw","3 play 3S 3D","0 play 9D","1 play 6D"],"previous":{"number":3,"players":[0,1,2,3],"hands":[["KS","6D","KD","AC"],["AD","5D","3C","7C","10C","QC"],[],["4H","2D","7D","6C","JC"]],"totals":[83,43,30,56],"top":"JS"}},"decision":114,"clock":{"started":1767225600.0,"deadline":1767225720.0,"reminded":false,"restarted":false},"notes":[],"ending":"finished","version":122,"saved_at":1767225600.0,"request":1456074443980800269}',NULL);
INSERT INTO "matches" VALUES(1456074443980800278,1456074443980800062,1456074443980800277,1456074443980800277,3,1767225600.0,NULL,0,'{"format":1,"id":1456074443980800278,"guild_id":1456074443980800062,"channel_id":1456074443980800277,"language":"en","rules":{},"turn_seconds":120.0,"players":[{"user_id":1456074443980800067,"name":"Ann","level":null,"left":false,"missed":0,"wants_stop":false,"points":0,"rounds":0,"best_round":0},{"user_id":1456074443980800069,"name":"Ben","level":null,"left":false,"missed":0,"wants_stop":false,"points":0,"rounds":0,"best_round":0},{"user_id":null,"name":"Chip","level":"normal","left":false,"missed":0,"wants_stop":false,"points":0,"rounds":0,"best_round":0}],"own_rules":false,"own_clock":false,"match":null,"decision":0,"clock":{"started":0,"deadline":0,"reminded":false,"restarted":false},"notes":[],"ending":null,"version":3,"saved_at":1767225600.0,"request":1456074443980800283}','{"board":{"message_id":1456074443980800279,"token":{"value":"simcord_interaction_1456074443980800278","expires":1767226440.0}},"hands":{"1456074443980800067":{"spot":{"message_id":1456074443980800280,"token":{"value":"simcord_interaction_1456074443980800278","expires":1767226440.0}},"language":"en"},"1456074443980800069":{"spot":{"message_id":1456074443980800282,"token":{"value":"simcord_interaction_1456074443980800281","expires":1767226440.0}},"language":"en"}},"picked":null,"summarised":0,"mentioned":0,"told":false}');
INSERT INTO "matches" VALUES(1456074443980800285,1456074443980800062,1456074443980800284,1456074443980800284,26,1.76722560000000095364e+09,1.76722566000000095372e+09,0,'{"format":1,"id":1456074443980800285,"guild_id":1456074443980800062,"channel_id":1456074443980800284,"language":"en","rules":{"skip":["Q"],"reverse":true,"draw_twos":true,"target":500},"turn_seconds":120.0,"players":[{"user_id":1456074443980800067,"name":"Ann","level":null,"left":false,"missed":0,"wants_stop":false,"points":0,"rounds":1,"best_round":31},{"user_id":1456074443980800069,"name":"Ben","level":null,"left":false,"missed":0,"wants_stop":false,"points":28,"rounds":1,"best_round":0},{"user_id":1456074443980800071,"name":"Cal","level":null,"left":true,"missed":0,"wants_stop":false,"points":3,"rounds":1,"best_round":0}],"own_rules":true,"own_clock":false,"match":{"rules":{"skip":["Q"],"reverse":true,"draw_twos":true,"target":500},"secret":"57bd259227ce10133f50838e87f411f4e172565aec36ecb129657fa90f9ea232","number":2,"players":[0,1,2],"dealer":2,"carried":[[0,0],[1,28],[2,3]],"moves":["0 play KS","1 draw","2 play 6S","0 draw","1 draw","2 play 6D"],"previous":{"number":1,"players":[0,1,2],"hands":[[],["3S","4H","7H","KH","4C"],["2S","AH"]],"totals":[0,28,3],"top":"7C"}},"decision":22,"clock":{"started":1767225600.000001,"deadline":1767225720.000001,"reminded":false,"restarted":false},"notes":[{"after":6,"news":"left","player":2}],"ending":null,"version":26,"saved_at":1767225600.000001,"request":1456074443980800322}','{"board":{"message_id":1456074443980800313,"token":{"value":"simcord_interaction_1456074443980800310","expires":1767226440.0}},"hands":{"1456074443980800067":{"spot":{"message_id":1456074443980800315,"token":{"value":"simcord_interaction_1456074443980800320","expires":1767226440.0}},"language":"en"},"1456074443980800069":{"spot":{"message_id":1456074443980800317,"token":{"value":"simcord_interaction_1456074443980800321","expires":1767226440.0}},"language":"en"},"1456074443980800071":{"spot":{"message_id":1456074443980800323,"token":{"value":"simcord_interaction_1456074443980800322","expires":1767226440.0}},"language":"en"}},"picked":[5,["8C"],true],"summarised":1,"mentioned":0,"told":false}');
CREATE TABLE results (
	match_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	place INTEGER NOT NULL, 
	points INTEGER NOT NULL, 
	rounds INTEGER NOT NULL, 
	rating INTEGER, 
	rating_change INTEGER, 
	ended_at DOUBLE NOT NULL, 
	PRIMARY KEY (match_id, user_id)
)
 WITHOUT ROWID

;
INSERT INTO "results" VALUES(1456074443980800090,1456074443980800069,1456074443980800062,1,43,4,1112,112,1767225600.0);
INSERT INTO "results" VALUES(1456074443980800090,1456074443980800073,1456074443980800062,2,89,3,1062,62,1767225600.0);
INSERT INTO "results" VALUES(1456074443980800090,1456074443980800067,1456074443980800062,3,166,4,988,-12,1767225600.0);
INSERT INTO "results" VALUES(1456074443980800090,1456074443980800071,1456074443980800062,4,299,4,838,-162,1767225600.0);
CREATE TABLE rounds (
	match_id BIGINT NOT NULL, 
	number INTEGER NOT NULL, 
	state TEXT NOT NULL, 
	PRIMARY KEY (match_id, number)
);
INSERT INTO "rounds" VALUES(1456074443980800090,1,'{"players": [0, 1, 2], "moves": ["2 play 10D", "0 play RJ", "1 draw", "2 draw", "0 draw", "1 play 8C", "1 suit S", "2 play AS", "1 play 3S", "0 play 2S", "2 draw", "1 play BJ", "0 draw", "2 play QS", "0 play 8D 8S", "0 suit C", "2 play 5C", "1 play KC", "0 play 4C", "2 draw", "1 play 10C", "0 play 2C", "2 play 2H", "1 draw", "0 play 2D", "2 draw", "1 play 4D", "0 draw", "2 play 4S", "1 draw", "0 play 7S", "2 play 9S", "1 play 6S 6D", "0 play QD", "1 play QC QH", "1 play KH", "0 play AH AD AC", "1 play 6C", "2 play 6H", "0 play 10H", "1 play 7H 7D 7C", "2 play 8H", "2 suit H", "0 draw", "2 play 9H", "0 play 9D 9C", "1 play JC JS", "1 draw", "0 draw", "1 call", "1 play 3H", "2 play 4H", "0 draw", "1 call", "1 play 5H", "2 draw", "2 suit H", "0 play QH QS", "0 play 5S", "1 play 5D"], "totals": [27, 0, 20]}');
INSERT INTO "rounds" VALUES(1456074443980800090,2,'{"players": [0, 1, 2, 3], "moves": ["3 play 8D", "3 suit D", "0 draw", "0 suit S", "1 play 7S 7D", "2 play 7H", "3 play 8H", "3 suit S", "0 play JS", "2 play JC", "0 play 10C", "1 play 3C", "2 play 3D", "3 call", "3 play AD AS", "0 play 9S", "1 draw", "2 call", "2 play 5H", "3 play 6H"], "totals": [56, 7, 30, 27]}');
INSERT INTO "rounds" VALUES(1456074443980800090,3,'{"players": [0, 1, 2, 3], "moves": ["0 play QD", "2 play 10D 10S", "3 play AS", "2 play 7S", "1 play 9S", "0 play 3S", "3 draw", "2 call", "2 play 2H", "1 draw", "0 draw", "3 play 9H", "2 draw", "1 play 8H 8S", "1 suit S", "0 play QS", "2 play JS"], "totals": [83, 43, 30, 56]}');
INSERT INTO "rounds" VALUES(1456074443980800090,4,'{"players": [0, 1, 2, 3], "moves": ["1 play RJ", "2 draw", "3 play QH", "1 draw", "3 play BJ", "0 draw", "1 play KS", "2 play 8S", "2 suit H", "3 draw", "3 suit H", "0 play 2H 2D", "1 play 2S", "2 play 2C", "3 draw", "0 play 10C", "1 play 9C", "2 play 5C", "3 play 4C", "0 play 4H", "1 call", "1 play 4S", "2 draw", "3 play 3S 3D", "0 play 9D", "1 play 6D"], "totals": [166, 43, 299, 116]}');
INSERT INTO "rounds" VALUES(1456074443980800285,1,'{"players": [0, 1, 2], "moves": ["2 draw", "0 play 10D", "1 draw", "2 play 10H", "0 play 8C", "0 suit C", "1 play JC", "2 play AC", "1 draw", "0 play AS", "1 play 6S", "2 play 9S", "0 play QS", "2 play 7S", "0 play 7C"], "totals": [0, 28, 3]}');
CREATE TABLE seats (
	user_id BIGINT NOT NULL, 
	match_id BIGINT NOT NULL, 
	PRIMARY KEY (user_id, match_id)
);
INSERT INTO "seats" VALUES(1456074443980800067,1456074443980800090);
INSERT INTO "seats" VALUES(1456074443980800069,1456074443980800090);
INSERT INTO "seats" VALUES(1456074443980800071,1456074443980800090);
INSERT INTO "seats" VALUES(1456074443980800073,1456074443980800090);
INSERT INTO "seats" VALUES(1456074443980800067,1456074443980800278);
INSERT INTO "seats" VALUES(1456074443980800069,1456074443980800278);
INSERT INTO "seats" VALUES(1456074443980800067,1456074443980800285);
INSERT INTO "seats" VALUES(1456074443980800069,1456074443980800285);
INSERT INTO "seats" VALUES(1456074443980800071,1456074443980800285);
CREATE TABLE servers (
	guild_id BIGINT NOT NULL, 
	rules TEXT NOT NULL, 
	turn_seconds DOUBLE, 
	language TEXT, 
	PRIMARY KEY (guild_id)
);
INSERT INTO "servers" VALUES(1456074443980800062,'{"skip": ["Q"], "reverse": true, "draw_twos": true}',NULL,NULL);
CREATE TABLE standings (
	guild_id BIGINT NOT NULL, 
	rated BOOLEAN NOT NULL, 
	period TEXT NOT NULL, 
	user_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	matches INTEGER NOT NULL, 
	wins INTEGER NOT NULL, 
	points INTEGER NOT NULL, 
	rounds INTEGER NOT NULL, 
	streak INTEGER NOT NULL, 
	best_streak INTEGER NOT NULL, 
	best_round INTEGER NOT NULL, 
	mu DOUBLE NOT NULL, 
	sigma DOUBLE NOT NULL, 
	provisional BOOLEAN NOT NULL, 
	PRIMARY KEY (guild_id, rated, period, user_id)
)
 WITHOUT ROWID

;
INSERT INTO "standings" VALUES(1456074443980800062,1,'all',1456074443980800069,'Ben',1,1,43,4,1,1,412,2.77952526725011352928e+01,8.2635717912594159884e+00,1);
INSERT INTO "standings" VALUES(1456074443980800062,1,'2026-01',1456074443980800069,'Ben',1,1,43,4,1,1,412,2.77952526725011352928e+01,8.2635717912594159884e+00,1);
INSERT INTO "standings" VALUES(1456074443980800062,1,'all',1456074443980800073,'Dee',1,0,89,3,0,0,46,2.65529181513895196076e+01,8.17961798837266,1);
INSERT INTO "standings" VALUES(1456074443980800062,1,'2026-01',1456074443980800073,'Dee',1,0,89,3,0,0,46,2.65529181513895196076e+01,8.17961798837266,1);
INSERT INTO "standings" VALUES(1456074443980800062,1,'all',1456074443980800067,'Ann',1,0,166,4,0,0,0,2.46894163697220960776e+01,8.08412788016878636199e+00,1);
INSERT INTO "standings" VALUES(1456074443980800062,1,'2026-01',1456074443980800067,'Ann',1,0,166,4,0,0,0,2.46894163697220960776e+01,8.08412788016878636199e+00,1);
INSERT INTO "standings" VALUES(1456074443980800062,1,'all',1456074443980800071,'Cal',1,0,299,4,0,0,92,2.09624128063872454679e+01,8.08412788016878636199e+00,1);
INSERT INTO "standings" VALUES(1456074443980800062,1,'2026-01',1456074443980800071,'Cal',1,0,299,4,0,0,92,2.09624128063872454679e+01,8.08412788016878636199e+00,1);
CREATE INDEX matches_by_channel ON matches (channel_id, id);
CREATE INDEX matches_showing ON matches (id) WHERE screens IS NOT NULL;
CREATE INDEX results_by_user ON results (user_id, guild_id, place);
CREATE INDEX standings_by_user ON standings (user_id);
COMMIT;
